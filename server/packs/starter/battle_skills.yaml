# A hit's amount is power x attack (or magic) / defence. Rank 3 is a normal wait before the next
# turn: rank 2 is quick, and rank 5 nearly gives a turn away.

statuses:
  stunned:
    {name: Stunned, effect: stun, turns: 1,
     meta: {icon: star, colour: "#f2c94c", harmful: true, about: "Loses a turn."}}
  asleep:
    {name: Asleep, effect: sleep, turns: 3,
     meta: {icon: moon, colour: "#8fa3d9", harmful: true, about: "Loses its turns until it is hurt."}}
  silenced:
    {name: Silenced, effect: silence, turns: 3,
     meta: {icon: cross, colour: "#9a9a9a", harmful: true, about: "Its spells fail."}}
  poisoned:
    {name: Poisoned, effect: poison, turns: 4, hp_percent: 7, damage_type: blood,
     meta: {icon: drop, colour: "#7fbf3f", harmful: true, about: "Loses HP after each turn."}}
  mending:
    {name: Mending, effect: regeneration, turns: 4, hp_percent: 10,
     meta: {icon: heart, colour: "#6fe0a0", harmful: false, about: "Regains HP after each turn."}}
  hasted:
    {name: Hasted, effect: haste, turns: 4,
     meta: {icon: up, colour: "#ff9f43", harmful: false, about: "Waits half as long."}}
  slowed:
    {name: Slowed, effect: slow, turns: 2,
     meta: {icon: down, colour: "#54a0ff", harmful: true, about: "Waits twice as long."}}
  mirrored:
    {name: Mirrored, effect: reflect, turns: 3,
     meta: {icon: diamond, colour: "#c8f1ff", harmful: false, about: "Sends spells back."}}
  emboldened:
    {name: Emboldened, turns: 3, changes: {attack: 40, critical: 10},
     meta: {icon: sword, colour: "#e0475b", harmful: false, about: "Strikes harder."}}
  warded:
    {name: Warded, turns: 3, changes: {defence: 50},
     meta: {icon: shield, colour: "#d7dde4", harmful: false, about: "Takes less damage."}}
  sundered:
    {name: Sundered, turns: 3, changes: {defence: -35},
     meta: {icon: shield, colour: "#a0522d", harmful: true, about: "Takes more damage."}}
  blinded:
    {name: Blinded, turns: 3, changes: {accuracy: -40},
     meta: {icon: eye, colour: "#4b4b5e", harmful: true, about: "Often misses."}}

skills:
  # Basic attacks
  slash:
    {name: Slash, power: 20, damage_type: slash, variance: 10, accuracy: 95,
     meta: {effect: slash, sound: swish, colour: "#e8e4d8", about: "A plain cut."}}
  jab:
    {name: Jab, power: 18, damage_type: pierce, variance: 10,
     meta: {effect: thrust, sound: thrust, colour: "#9fd0e6", about: "A sure thrust."}}
  shoot:
    {name: Shoot, power: 18, damage_type: pierce, variance: 10,
     meta: {effect: arrow, sound: twang, colour: "#9fd0e6", about: "One arrow."}}
  bash:
    {name: Bash, power: 20, damage_type: crush, variance: 15, accuracy: 95,
     meta: {effect: smash, sound: thud, colour: "#d9a441", about: "A blunt blow."}}

  # Knight
  shield_bash:
    {name: Shield bash, sp_cost: 6, power: 16, damage_type: crush, variance: 10,
     gives: [{status: stunned, chance: 60}],
     meta: {effect: smash, sound: thud, colour: "#f2c94c", about: "A blow that often stuns."}}
  cleave:
    {name: Cleave, sp_cost: 8, target: all_opponents, power: 15, damage_type: slash, variance: 10,
     accuracy: 90, rank: 4,
     meta: {effect: slash, sound: rend, colour: "#e8e4d8", about: "One slow cut through every opponent."}}
  sunder:
    {name: Sunder, sp_cost: 5, power: 18, damage_type: crush, penetration: 40, variance: 10,
     gives: [{status: sundered}],
     meta: {effect: smash, sound: rend, colour: "#a0522d", about: "Breaks the target's defence."}}
  rally:
    {name: Rally, sp_cost: 9, effect: status, target: all_allies, gives: [{status: emboldened}],
     meta: {effect: shout, sound: roar, colour: "#e0475b", about: "The whole party strikes harder."}}

  # Rogue. Accuracy is rolled once for a target, so a flurry lands whole or not at all.
  flurry:
    {name: Flurry, sp_cost: 7, power: 9, damage_type: pierce, hits: 2, max_hits: 5, variance: 10,
     accuracy: 90,
     meta: {effect: thrust, sound: flick, colour: "#9fd0e6", about: "Two to five stabs."}}
  venom_blade:
    {name: Venom blade, sp_cost: 4, power: 14, damage_type: pierce, variance: 10,
     gives: [{status: poisoned, chance: 85}],
     meta: {effect: thrust, sound: flick, colour: "#7fbf3f", about: "A stab that nearly always poisons."}}
  quick_cut:
    {name: Quick cut, sp_cost: 2, power: 15, damage_type: slash, variance: 10, rank: 2,
     meta: {effect: slash, sound: flick, colour: "#e8e4d8", about: "Light, and the next turn comes sooner."}}
  smoke_bomb:
    {name: Smoke bomb, sp_cost: 8, effect: status, target: all_opponents, accuracy: 75,
     gives: [{status: blinded}],
     meta: {effect: smoke, sound: hiss, colour: "#4b4b5e", about: "May blind every opponent."}}

  # Ranger
  volley:
    {name: Volley, sp_cost: 8, target: random_opponent, power: 11, damage_type: pierce, hits: 4,
     variance: 10, accuracy: 90,
     meta: {effect: arrow, sound: twang, colour: "#9fd0e6", about: "Four arrows, falling where they will."}}
  aimed_shot:
    {name: Aimed shot, sp_cost: 6, power: 42, damage_type: pierce, penetration: 30, variance: 5,
     accuracy: 150, rank: 5,
     meta: {effect: arrow, sound: twang, colour: "#f2c94c", about: "Heavy and sure, but very slow."}}
  pinning_shot:
    {name: Pinning shot, sp_cost: 5, power: 14, damage_type: pierce, variance: 10,
     gives: [{status: slowed, chance: 70}],
     meta: {effect: arrow, sound: twang, colour: "#54a0ff", about: "Often slows the target."}}

  # Mage. Spells can be reflected: one hit comes back from each mirror, however many went out.
  firebolt:
    {name: Firebolt, spell: true, sp_cost: 5, power: 27, damage_type: fire, variance: 10,
     meta: {effect: fire, sound: roar, colour: "#ff6b2c", about: "Burns one opponent."}}
  ember_storm:
    {name: Ember storm, spell: true, sp_cost: 14, target: all_opponents, power: 6, damage_type: fire,
     hits: 3, variance: 15, accuracy: 90, rank: 4,
     meta: {effect: fire, sound: roar, colour: "#ff9f43", about: "Burns every opponent three times."}}
  ice_shards:
    {name: Ice shards, spell: true, sp_cost: 8, power: 9, damage_type: frost, hits: 3, variance: 10,
     gives: [{status: slowed, chance: 20}],
     meta: {effect: frost, sound: snap, colour: "#8fd3ff", about: "Three shards, each of which may slow."}}
  slumber:
    {name: Slumber, spell: true, sp_cost: 6, effect: status, accuracy: 75, gives: [{status: asleep}],
     meta: {effect: sparkle, sound: chime, colour: "#8fa3d9", about: "May put an opponent to sleep."}}

  # Cleric
  mend:
    {name: Mend, spell: true, sp_cost: 5, effect: heal, power: 30, variance: 10,
     meta: {effect: light, sound: chime, colour: "#6fe0a0", about: "Heals an ally."}}
  prayer:
    {name: Prayer, spell: true, sp_cost: 12, effect: heal, target: all_allies, power: 18, variance: 10,
     rank: 4,
     meta: {effect: light, sound: chime, colour: "#fff3c4", about: "Heals the whole party."}}
  raise:
    {name: Raise, spell: true, sp_cost: 18, effect: revive, power: 35, rank: 5,
     meta: {effect: light, sound: chime, colour: "#f2c94c", about: "Brings back a fallen ally."}}
  purify:
    {name: Purify, spell: true, sp_cost: 3, effect: status, target: ally, rank: 2,
     cures: [stunned, asleep, silenced, poisoned, slowed, sundered, blinded],
     meta: {effect: sparkle, sound: chime, colour: "#e8e4d8", about: "Cures all that ails an ally."}}
  ward:
    {name: Ward, spell: true, sp_cost: 6, effect: status, target: ally,
     gives: [{status: warded}, {status: mending}],
     meta: {effect: light, sound: chime, colour: "#d7dde4", about: "Shields an ally, and slowly heals them."}}

  # Enchanter
  quicken:
    {name: Quicken, spell: true, sp_cost: 8, effect: status, target: ally, gives: [{status: hasted}],
     meta: {effect: sparkle, sound: swish, colour: "#ff9f43", about: "An ally acts twice as often."}}
  mirror:
    {name: Mirror, spell: true, sp_cost: 6, effect: status, target: ally, rank: 2,
     gives: [{status: mirrored}],
     meta: {effect: sparkle, sound: chime, colour: "#c8f1ff", about: "An ally sends spells back."}}
  hush:
    {name: Hush, spell: true, sp_cost: 5, effect: status, accuracy: 85, gives: [{status: silenced}],
     meta: {effect: smoke, sound: hiss, colour: "#9a9a9a", about: "Stops an opponent's spells."}}
  star_shower:
    {name: Star shower, spell: true, sp_cost: 9, target: random_opponent, power: 10, damage_type: frost,
     hits: 2, max_hits: 5, variance: 10,
     meta: {effect: frost, sound: snap, colour: "#a55eea", about: "Two to five cold stars, at random."}}
  dispel:
    {name: Dispel, spell: true, reflectable: false, sp_cost: 4, effect: status, accuracy: 200, rank: 2,
     cures: [mirrored, hasted, mending, emboldened, warded],
     meta: {effect: sparkle, sound: snap, colour: "#a55eea", about: "Strips an opponent's boons, even a mirror."}}

  # Monsters
  maul:
    {name: Maul, power: 11, damage_type: pierce, hits: 2, variance: 15, accuracy: 90,
     meta: {effect: bite, sound: snap, colour: "#b3122e", about: "Two bites."}}
  quake:
    {name: Quake, sp_cost: 10, target: all_opponents, power: 14, damage_type: crush, variance: 15,
     accuracy: 85, rank: 5, gives: [{status: stunned, chance: 20}],
     meta: {effect: smash, sound: thud, colour: "#a08a5c", about: "Shakes every opponent, and may stun."}}
  glass_veil:
    {name: Glass veil, effect: status, target: user, rank: 1, gives: [{status: mirrored}],
     meta: {effect: sparkle, sound: chime, colour: "#c8f1ff", about: "Raises a mirror in an instant."}}

items:
  potion:
    {name: Potion, effect: heal, power: 60, rank: 2,
     meta: {effect: light, sound: chime, colour: "#e0475b", about: "Heals an ally."}}
  ether:
    {name: Ether, effect: restore_sp, power: 25, rank: 2,
     meta: {effect: sparkle, sound: chime, colour: "#54a0ff", about: "Restores an ally's SP."}}
  phoenix_plume:
    {name: Phoenix plume, effect: revive, power: 25,
     meta: {effect: light, sound: roar, colour: "#ff9f43", about: "Brings back a fallen ally."}}
  remedy:
    {name: Remedy, effect: status, target: ally, rank: 2,
     cures: [stunned, asleep, silenced, poisoned, blinded],
     meta: {effect: sparkle, sound: chime, colour: "#6fe0a0", about: "Cures most ailments."}}
  fire_flask:
    {name: Fire flask, target: all_opponents, power: 22, damage_type: fire, variance: 10,
     meta: {effect: fire, sound: roar, colour: "#ff6b2c", about: "Burns every opponent. No mirror stops it."}}
