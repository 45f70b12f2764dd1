# What players can earn. Accounts keep achievements and costumes by id, so reword them freely, but
# leave the ids alone.

achievements:
  first_victory:
    name: First victory
    description: Win a match of any kind.
    at_least: {wins: 1}

  centurion:
    name: Centurion
    description: Defeat 100 foes.
    at_least: {kills: 100}

  all_rounder:
    name: Old hand
    description: Play 50 matches, and win 20 of them.
    at_least: {matches: 50, wins: 20}

  flurry:
    name: Flurry
    description: Chain five attacks in the arena.
    modes: [arena]
    at_least: {longest_combo: 5}

  untouchable:
    name: Untouchable
    description: Win in the arena with five kills and no deaths.
    earned: in_one_match
    modes: [arena]
    at_least: {wins: 1, kills: 5}
    at_most: {deaths: 0}

  keen_edge:
    name: Keen edge
    description: Land 50 critical hits.
    at_least: {criticals: 50}

  riposte:
    name: Riposte
    description: Reflect ten spells.
    at_least: {reflections: 10}

  queens_fall:
    name: Seven years' bad luck
    description: Defeat the Mirror Queen.
    earned: in_one_match
    rules: [battle_boss]
    at_least: {wins: 1}

  no_regrets:
    name: No regrets
    description: Solve a level on hard without undoing a move.
    earned: in_one_match
    difficulties: [hard]
    at_least: {levels_solved: 1}
    at_most: {undos: 0}

  pathfinder:
    name: Pathfinder
    description: Solve six levels.
    at_least: {levels_solved: 6}

  pest_control:
    name: Pest control
    description: Bring down the Rat King.
    earned: in_one_match
    levels: [rat_king]
    at_least: {levels_solved: 1}

# `colour` is the cloth and `trim` its edges and the hat. A `hat` is one of cap, helmet, band, halo,
# cone, crown and horns.
costumes:
  squire:
    name: Squire
    achievement: first_victory
    meta: {colour: "#3f7d4e", trim: "#d8c9a3", hat: cap}
  legionary:
    name: Legionary
    achievement: centurion
    meta: {colour: "#a3262a", trim: "#c9a23f", hat: helmet}
  whirlwind:
    name: Whirlwind
    achievement: flurry
    meta: {colour: "#e07b1f", trim: "#fff3dc", hat: band}
  phantom:
    name: Phantom
    achievement: untouchable
    meta: {colour: "#23263a", trim: "#7ef0d4", hat: halo}
  mirror_mage:
    name: Mirror mage
    achievement: riposte
    meta: {colour: "#5b4bc4", trim: "#c8f1ff", hat: cone}
  usurper:
    name: Usurper
    achievement: queens_fall
    meta: {colour: "#ece8f4", trim: "#f2c230", hat: crown}
  delver:
    name: Delver
    achievement: pathfinder
    meta: {colour: "#6b4a2f", trim: "#e9dfc8", hat: horns}
