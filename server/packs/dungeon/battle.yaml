skills:
  strike:
    {name: Strike, power: 22, damage_type: steel, variance: 10,
     meta: {effect: slash, sound: swish, colour: "#e8e4d8"}}
  flurry:
    {name: Flurry, power: 11, hits: 3, damage_type: steel, variance: 10, sp_cost: 6,
     requires: {level: 2}, meta: {effect: slash, sound: flick, colour: "#9fd0e6", about: "Three quick cuts."}}
  pyre:
    {name: Pyre, spell: true, target: all_opponents, power: 24, damage_type: fire, sp_cost: 8,
     requires: {rite: 1}, meta: {effect: fire, colour: "#ff6b2c", about: "Burns every enemy."}}
  rake:
    {name: Rake, power: 11, damage_type: decay, variance: 20,
     meta: {effect: slash, sound: snap, colour: "#8fd14f"}}

items:
  potion:
    {name: Potion, effect: heal, power: 60, rank: 2,
     meta: {effect: light, sound: chime, colour: "#e0475b", about: "Heals an ally."}}

fighters:
  hero:
    {name: Hero, hp: 110, sp: 20, attack: 12, magic: 12, critical: 10, basic_attack: strike,
     skills: [flurry, pyre], meta: {model: knight, weapon: sword, height: 1.85, colour: "#4f8fe0"}}
  warden:
    {name: The Warden, hp: 130, attack: 13, speed: 8, basic_attack: rake, bounty: 5,
     drops: greater_dead, meta: {model: golem, weapon: hammer, height: 2.3, colour: "#77737f", trim: "#b48cff"}}
  skeleton:
    {name: Skeleton, hp: 25, attack: 8, speed: 7, resistances: {fire: -25}, basic_attack: rake,
     drops: lesser_dead, meta: {model: skeleton, weapon: sword, height: 1.8, colour: "#e8e4d8"}}

parties:
  hero: {name: The hero, fighters: [hero]}
  warden: {name: The Warden, fighters: [warden], meta: {scene: crypt}}
