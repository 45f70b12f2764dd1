# Two parties in whose battles every mechanic comes up.

statuses:
  dazed: {effect: stun, turns: 1}
  dozing: {effect: sleep, turns: 2}
  mute: {effect: silence, turns: 3}
  sick: {effect: poison, turns: 3, hp_percent: 4, damage_type: burn}
  healing: {effect: regeneration, turns: 2, hp_percent: 3}
  quick: {effect: haste, turns: 3}
  sluggish: {effect: slow, turns: 2}
  shiny: {effect: reflect, turns: 4}
  keen: {turns: 3, changes: {attack: 35, speed: 30, critical: 20, evasion: 10}}

skills:
  chop: {power: 17, damage_type: cut, variance: 15, accuracy: 90}
  stabs: {power: 7, damage_type: cut, hits: 2, max_hits: 5, accuracy: 80, sp_cost: 2, rank: 4, gives: [{status: sick, chance: 20}]}
  hail: {power: 6, damage_type: burn, spell: true, target: all_opponents, hits: 3, accuracy: 75, variance: 20, penetration: 15, sp_cost: 4, gives: [{status: sluggish, chance: 15}]}
  sparks: {power: 9, damage_type: burn, spell: true, target: random_opponent, hits: 3, max_hits: 6, accuracy: 70, sp_cost: 3, gives: [{status: dazed, chance: 15}]}
  curse: {effect: status, spell: true, accuracy: 85, rank: 2, gives: [{status: dozing, chance: 40}, {status: mute}, {status: sick}]}
  hurry: {effect: status, target: ally, gives: [{status: quick}]}
  polish: {effect: status, target: user, rank: 1, sp_cost: 1, gives: [{status: shiny}, {status: keen}]}
  soothe: {effect: heal, spell: true, target: all_allies, power: 8, variance: 10, sp_cost: 5, gives: [{status: healing}], cures: [sick, sluggish]}

items:
  feather: {effect: revive, power: 30}
  tea: {effect: restore_sp, power: 12, rank: 2}
  bomb: {power: 15, damage_type: burn, target: all_opponents}

fighters:
  brawler: {hp: 260, sp: 20, attack: 15, defence: 13, speed: 11, critical: 15, basic_attack: chop, skills: [stabs, polish, hurry]}
  witch:
    {hp: 190, sp: 50, magic: 16, speed: 13, evasion: 15, critical: 10, resistances: {burn: 40, cut: -20},
     basic_attack: chop, skills: [hail, sparks, curse, polish]}
  monk:
    hp: 220
    sp: 30
    speed: 11
    accuracy: 10
    immunities: [sick, dazed]
    statuses: [shiny]
    basic_attack: chop
    skills: [soothe, hurry, sparks]
    ai:
      - {action: attack, weight: 2, target: weakest}
      - {action: guard, hp_below: 50}
      - {skill: soothe, target_hp_below: 60, unless: [mute]}
      - {skill: sparks, weight: 4, every: 2}
      - {item: feather, weight: 5}
      - {item: bomb, unless_target: [dozing]}

parties:
  trio: {fighters: [brawler, witch, monk], items: [{item: feather, count: 2}, {item: tea, count: 3}, {item: bomb}]}
  coven: {fighters: [witch, witch, monk, brawler], items: [{item: feather}, {item: bomb, count: 2}]}

rules:
  battle: {mode: battle, practice: true, parties: [trio, coven], enemies: [trio, coven], flee_chance: 2}
  battle_duel: {mode: battle, parties: [trio, coven], flee_chance: 2, attack_when_absent: true, max_turns: 200}
