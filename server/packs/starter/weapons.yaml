# A blow lands at half of `attack_time`, and the attacker is rooted throughout: a slow weapon is a
# bet that the target will still be there.

weapons:
  # The all-rounder. Its short stun beats a slower weapon's wind-up.
  sword:
    name: Sword
    attack_time: 0.45
    damage: 22
    damage_type: slash
    reach: 1.5
    knockback: 0.5
    stun: 0.12
    combo: 3
    energy_cost: 12
    meta: {model: sword, sound: swish, colour: "#d7dde4"}

  # The most damage for whoever dares to stand closest. They push nobody away, and stop no attack.
  daggers:
    name: Twin daggers
    attack_time: 0.22
    damage: 13
    damage_type: pierce
    penetration: 25
    reach: 0.8
    combo: 5
    energy_cost: 7
    meta: {model: daggers, sound: flick, colour: "#9fd0e6"}

  # Keeps a line of enemies at its tip.
  spear:
    name: Spear
    attack_time: 0.65
    damage: 26
    damage_type: pierce
    penetration: 15
    reach: 3
    knockback: 1.2
    stun: 0.1
    combo: 2
    energy_cost: 16
    meta: {model: spear, sound: thrust, colour: "#e3d6b4"}

  hammer:
    name: War hammer
    attack_time: 1
    damage: 52
    damage_type: crush
    penetration: 40
    reach: 1.8
    knockback: 4.5
    stun: 0.7
    energy_cost: 32
    meta: {model: hammer, sound: thud, colour: "#d9a441"}

  # No sweep at all. The aim can be corrected until the arrow leaves.
  bow:
    name: Bow
    attack_time: 0.8
    damage_type: pierce
    energy_cost: 20
    projectile: {damage: 24, speed: 34, radius: 0.15, lifetime: 1.2, gravity: 4, meta: {model: arrow}}
    meta: {model: bow, sound: twang, colour: "#b9803f"}

  # Never tires, and little resists it, but every swing is paid for in health.
  bloodthorn:
    name: Bloodthorn
    attack_time: 0.5
    damage: 38
    damage_type: blood
    reach: 1.9
    knockback: 0.8
    stun: 0.15
    combo: 2
    health_cost: 7
    meta: {model: scythe, sound: rend, colour: "#b3122e"}

  # Sweeps and launches: up close, both land.
  emberblade:
    name: Emberblade
    attack_time: 0.7
    damage: 18
    damage_type: fire
    reach: 1.5
    combo: 2
    energy_cost: 24
    projectile:
      damage: 16
      speed: 15
      radius: 0.35
      lifetime: 0.9
      knockback: 1.5
      meta: {model: fireball}
    meta: {model: sword, sound: roar, colour: "#ff6b2c", glow: true}

  # What the monsters carry. Their wind-ups are long enough to read, and to interrupt.
  rusty_axe:
    name: Rusty axe
    attack_time: 0.9
    damage: 14
    damage_type: slash
    reach: 1.2
    knockback: 0.8
    stun: 0.1
    meta: {model: axe, sound: swish, colour: "#b0714a"}

  fangs:
    name: Fangs
    attack_time: 0.5
    damage: 6
    damage_type: pierce
    reach: 0.8
    combo: 2
    meta: {model: none, sound: snap}

  cinder_staff:
    name: Cinder staff
    attack_time: 1.2
    damage_type: fire
    min_range: 5
    max_range: 11
    projectile: {damage: 15, speed: 12, radius: 0.25, lifetime: 1.6, meta: {model: fireball}}
    meta: {model: staff, sound: roar, colour: "#ff6b2c", glow: true}

  tree_trunk:
    name: Tree trunk
    attack_time: 1.6
    damage: 36
    damage_type: crush
    reach: 2.2
    knockback: 5
    stun: 0.6
    meta: {model: club, sound: thud, colour: "#5d4326"}

  warlord_glaive:
    name: Warlord's glaive
    attack_time: 1.1
    damage: 28
    damage_type: slash
    reach: 2.8
    knockback: 1.5
    stun: 0.2
    combo: 3
    projectile: {damage: 14, speed: 14, radius: 0.5, lifetime: 1, chance: 50, meta: {model: wave}}
    meta: {model: glaive, sound: rend, colour: "#a24dff", glow: true}
