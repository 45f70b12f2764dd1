weapons:
  sword:
    {name: Sword, attack_time: 0.45, damage: 22, damage_type: steel, reach: 1.5, knockback: 0.5,
     stun: 0.15, combo: 3, energy_cost: 10, meta: {model: sword, sound: swish, colour: "#d7dde4"}}
  # Wielded in place of the sword by whoever wears the goods of this name.
  brand:
    {name: Burning brand, attack_time: 0.45, damage: 24, damage_type: fire, reach: 1.7,
     knockback: 0.6, stun: 0.15, combo: 3, energy_cost: 10,
     meta: {model: sword, sound: swish, colour: "#ff6b2c", glow: true}}
  bow:
    name: Bow
    requires: {level: 2}
    attack_time: 0.8
    damage_type: steel
    energy_cost: 20
    projectile: {damage: 22, speed: 34, radius: 0.15, lifetime: 1.2, gravity: 4, meta: {model: arrow}}
    meta: {model: bow, sound: twang, colour: "#c8954a"}

  notched_blade:
    {name: Notched blade, attack_time: 0.9, damage: 12, damage_type: steel, reach: 1.2,
     knockback: 0.6, meta: {model: sword, colour: "#8a7f70"}}
  fangs:
    {name: Fangs, attack_time: 0.6, damage: 6, damage_type: decay, reach: 0.8,
     meta: {model: none, sound: snap}}
  sceptre:
    name: Sceptre
    attack_time: 1.3
    damage: 24
    damage_type: decay
    reach: 2.4
    knockback: 2.5
    stun: 0.2
    projectile: {damage: 10, speed: 11, radius: 0.4, lifetime: 1.2, chance: 50, meta: {model: wave}}
    meta: {model: hammer, sound: thud, colour: "#8fd14f"}

bodies:
  hero:
    name: Hero
    radius: 0.45
    health: 100
    energy: 100
    energy_regen: 25
    speed: 5.5
    jump: 1.4
    weapons: [sword, bow]
    dodge: {distance: 3.2, time: 0.3, safe_time: 0.2, cooldown: 0.5, energy_cost: 20}
    meta: {model: knight, colour: "#4f8fe0"}
  skeleton:
    {name: Skeleton, radius: 0.4, health: 40, speed: 3.4, resistances: {fire: -25},
     weapons: [notched_blade], ai: {pause: 0.8}, drops: lesser_dead,
     meta: {model: raider, colour: "#e8e4d8", trim: "#57505e"}}
  grave_hound:
    {name: Grave hound, radius: 0.4, height: 1.1, health: 20, speed: 6, weapons: [fangs],
     ai: {pause: 1}, drops: lesser_dead, meta: {model: hound, colour: "#57505e", trim: "#8fd14f"}}
  hollow_king:
    name: The Hollow King
    radius: 0.75
    height: 2.6
    health: 420
    speed: 3.2
    resistances: {steel: 20, fire: -15}
    knockback_resistance: 85
    weapons: [sceptre]
    bounty: 20
    ai: {pause: 1.3}
    drops: king
    meta: {model: knight, colour: "#3d4a3a", trim: "#8fd14f", hat: crown}

pickups:
  chest: {name: Chest, radius: 0.9, drops: chest, meta: {model: chest, colour: "#c8954a"}}
  # It does nothing by itself. A trigger waits for it to be touched.
  brazier: {name: Brazier, radius: 0.9, meta: {model: brazier, colour: "#ff6b2c"}}
  spring: {name: Healing spring, health: 50, respawn: 20, meta: {model: flask, colour: "#e0475b"}}
