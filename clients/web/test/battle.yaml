# Added to the starter pack. Nothing here is left to chance, and no fighter but `oddity` has `meta`.
# With the usual attack and defence of 10, a hit takes as much as its power.

statuses:
  t_mirror: {name: Gleaming, effect: reflect, turns: 0}
  t_burn: {name: Burning, turns: 5}

skills:
  t_poke: {name: Poke, power: 10, damage_type: crush}
  t_wallop: {name: Wallop, power: 60, damage_type: crush}
  t_ponder: {name: Ponder, power: 20, damage_type: crush, rank: 30}
  t_costly: {name: Costly, power: 20, damage_type: crush, sp_cost: 99}
  t_sparks:
    {name: Sparks, spell: true, sp_cost: 4, target: all_opponents, hits: 3, power: 7, damage_type: fire,
     gives: [{status: t_burn}]}

items:
  t_bomb: {name: Bomb, target: all_opponents, power: 10, damage_type: fire}

fighters:
  t_hero: {name: Hero, hp: 50, sp: 10, speed: 90, basic_attack: t_poke, skills: [t_sparks, t_ponder, t_costly]}
  t_dummy: {name: Dummy, hp: 20, basic_attack: t_poke}
  t_glass: {name: Glass, hp: 20, statuses: [t_mirror], basic_attack: t_poke}
  t_ghost: {name: Ghost, hp: 20, evasion: 1000, basic_attack: t_poke}
  t_brute: {name: Brute, hp: 500, speed: 80, basic_attack: t_wallop}
  oddity:
    name: <img src=x>
    hp: 20
    basic_attack: t_poke
    meta: {model: constructor, weapon: [1], height: -3, colour: "url(//x)", hat: 7, about: {a: b}}

parties:
  t_hero: {fighters: [t_hero], items: [{item: t_bomb}]}
  t_dummies: {fighters: [t_dummy, t_dummy]}
  t_mixed: {fighters: [t_dummy, t_glass, t_ghost]}
  t_brute: {fighters: [t_brute]}
  t_crowd: {fighters: [oddity, t_dummy, t_dummy, t_glass, t_ghost, t_dummy]}

costumes:
  t_green: {meta: {colour: lime, trim: lime, hat: cone}}

rules:
  t_fight: {mode: battle, parties: [t_hero], enemies: [t_dummies, t_mixed, t_crowd]}
  t_practice: {mode: battle, practice: true, parties: [t_hero], enemies: [t_brute]}
  t_duel: {mode: battle, parties: [t_hero], turn_time: 90}
