# A hit's amount is power x attack (or magic) / defence. Rank 3 is a normal wait before the next
# turn: rank 2 is quick, and rank 5 nearly gives a turn away.

statuses:
  stunned: {name: Stunned, effect: stun, turns: 1, meta: {colour: "#f2c94c"}}
  asleep: {name: Asleep, effect: sleep, turns: 3, meta: {colour: "#8fa3d9"}}
  silenced: {name: Silenced, effect: silence, turns: 3, meta: {colour: "#9a9a9a"}}
  poisoned:
    {name: Poisoned, effect: poison, turns: 4, hp_percent: 7, damage_type: blood, meta: {colour: "#7fbf3f"}}
  mending: {name: Mending, effect: regeneration, turns: 4, hp_percent: 10, meta: {colour: "#6fe0a0"}}
  hasted: {name: Hasted, effect: haste, turns: 4, meta: {colour: "#ff9f43"}}
  slowed: {name: Slowed, effect: slow, turns: 2, meta: {colour: "#54a0ff"}}
  mirrored: {name: Mirrored, effect: reflect, turns: 3, meta: {colour: "#c8f1ff"}}
  emboldened: {name: Emboldened, turns: 3, changes: {attack: 40, critical: 10}, meta: {colour: "#e0475b"}}
  warded: {name: Warded, turns: 3, changes: {defence: 50}, meta: {colour: "#d7dde4"}}
  sundered: {name: Sundered, turns: 3, changes: {defence: -35}, meta: {colour: "#a0522d"}}
  blinded: {name: Blinded, turns: 3, changes: {accuracy: -40}, meta: {colour: "#4b4b5e"}}

skills:
  # Basic attacks.
  slash: {name: Slash, power: 20, damage_type: slash, variance: 10, accuracy: 95, meta: {effect: slash}}
  jab: {name: Jab, power: 18, damage_type: pierce, variance: 10, accuracy: 100, meta: {effect: thrust}}
  bash: {name: Bash, power: 20, damage_type: crush, variance: 15, accuracy: 95, meta: {effect: smash}}

  # Knight
  shield_bash:
    name: Shield bash
    sp_cost: 6
    power: 16
    damage_type: crush
    variance: 10
    gives: [{status: stunned, chance: 60}]
    meta: {effect: smash}
  cleave:
    {name: Cleave, sp_cost: 8, target: all_opponents, power: 15, damage_type: slash, variance: 10,
     accuracy: 90, rank: 4, meta: {effect: slash}}
  sunder:
    {name: Sunder, sp_cost: 5, power: 18, damage_type: crush, penetration: 40, variance: 10,
     gives: [{status: sundered}], meta: {effect: smash}}
  rally:
    {name: Rally, sp_cost: 9, effect: status, target: all_allies, gives: [{status: emboldened}],
     meta: {effect: shout}}

  # Rogue. Accuracy is rolled once for a target, so a flurry lands whole or not at all.
  flurry:
    {name: Flurry, sp_cost: 7, power: 10, damage_type: pierce, hits: 2, max_hits: 5, variance: 10,
     accuracy: 90, meta: {effect: thrust}}
  venom_blade:
    {name: Venom blade, sp_cost: 4, power: 14, damage_type: pierce, variance: 10,
     gives: [{status: poisoned, chance: 85}], meta: {effect: thrust}}
  quick_cut: {name: Quick cut, sp_cost: 2, power: 15, damage_type: slash, variance: 10, rank: 2, meta: {effect: slash}}
  smoke_bomb:
    {name: Smoke bomb, sp_cost: 8, effect: status, target: all_opponents, accuracy: 75,
     gives: [{status: blinded}], meta: {effect: smoke}}

  # Ranger
  volley:
    {name: Volley, sp_cost: 8, target: random_opponent, power: 11, damage_type: pierce, hits: 4,
     variance: 10, accuracy: 90, meta: {effect: arrow}}
  aimed_shot:
    {name: Aimed shot, sp_cost: 6, power: 42, damage_type: pierce, penetration: 30, variance: 5,
     accuracy: 150, rank: 5, meta: {effect: arrow}}
  pinning_shot:
    {name: Pinning shot, sp_cost: 5, power: 14, damage_type: pierce, variance: 10,
     gives: [{status: slowed, chance: 70}], meta: {effect: arrow}}

  # Mage. Spells can be reflected: one hit comes back from each mirror, however many went out.
  firebolt: {name: Firebolt, spell: true, sp_cost: 5, power: 27, damage_type: fire, variance: 10, meta: {effect: fire}}
  ember_storm:
    {name: Ember storm, spell: true, sp_cost: 14, target: all_opponents, power: 6, damage_type: fire,
     hits: 3, variance: 15, accuracy: 90, rank: 4, meta: {effect: fire}}
  ice_shards:
    {name: Ice shards, spell: true, sp_cost: 8, power: 9, damage_type: frost, hits: 3, variance: 10,
     gives: [{status: slowed, chance: 20}], meta: {effect: frost}}
  slumber:
    {name: Slumber, spell: true, sp_cost: 6, effect: status, accuracy: 75, gives: [{status: asleep}],
     meta: {effect: sparkle}}

  # Cleric
  mend: {name: Mend, spell: true, sp_cost: 5, effect: heal, power: 30, variance: 10, meta: {effect: light}}
  prayer:
    {name: Prayer, spell: true, sp_cost: 12, effect: heal, target: all_allies, power: 18, variance: 10,
     rank: 4, meta: {effect: light}}
  raise: {name: Raise, spell: true, sp_cost: 18, effect: revive, power: 35, rank: 5, meta: {effect: light}}
  purify:
    name: Purify
    spell: true
    sp_cost: 3
    effect: status
    target: ally
    rank: 2
    cures: [stunned, asleep, silenced, poisoned, slowed, sundered, blinded]
    meta: {effect: sparkle}
  ward:
    {name: Ward, spell: true, sp_cost: 6, effect: status, target: ally,
     gives: [{status: warded}, {status: mending}], meta: {effect: light}}

  # Enchanter
  quicken:
    {name: Quicken, spell: true, sp_cost: 8, effect: status, target: ally, gives: [{status: hasted}],
     meta: {effect: sparkle}}
  mirror:
    {name: Mirror, spell: true, sp_cost: 6, effect: status, target: ally, rank: 2,
     gives: [{status: mirrored}], meta: {effect: sparkle}}
  hush:
    {name: Hush, spell: true, sp_cost: 5, effect: status, accuracy: 85, gives: [{status: silenced}],
     meta: {effect: smoke}}
  star_shower:
    {name: Star shower, spell: true, sp_cost: 9, target: random_opponent, power: 10, damage_type: frost,
     hits: 2, max_hits: 5, variance: 10, meta: {effect: frost}}
  # The answer to a mirror, so it cannot be reflected.
  dispel:
    name: Dispel
    spell: true
    reflectable: false
    sp_cost: 4
    effect: status
    accuracy: 200
    rank: 2
    cures: [mirrored, hasted, mending, emboldened, warded]
    meta: {effect: sparkle}

  # Monsters
  maul: {name: Maul, power: 11, damage_type: pierce, hits: 2, variance: 15, accuracy: 90, meta: {effect: bite}}
  quake:
    {name: Quake, sp_cost: 10, target: all_opponents, power: 14, damage_type: crush, variance: 15,
     accuracy: 85, rank: 5, gives: [{status: stunned, chance: 20}], meta: {effect: smash}}
  glass_veil:
    {name: Glass veil, effect: status, target: user, rank: 1, gives: [{status: mirrored}],
     meta: {effect: sparkle}}

items:
  potion: {name: Potion, effect: heal, power: 60, rank: 2, meta: {colour: "#e0475b"}}
  ether: {name: Ether, effect: restore_sp, power: 25, rank: 2, meta: {colour: "#54a0ff"}}
  phoenix_plume: {name: Phoenix plume, effect: revive, power: 25, meta: {colour: "#ff9f43"}}
  remedy:
    {name: Remedy, effect: status, target: ally, rank: 2,
     cures: [stunned, asleep, silenced, poisoned, blinded], meta: {colour: "#6fe0a0"}}
  fire_flask:
    {name: Fire flask, target: all_opponents, power: 22, damage_type: fire, variance: 10,
     meta: {colour: "#ff6b2c"}}
