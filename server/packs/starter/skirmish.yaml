# The standard workload for benchmarks. Changing a number here makes figures incomparable.

weapons:
  skirmish_blade:
    name: Practice blade
    attack_time: 0.5
    damage: 25
    damage_type: slash
    reach: 1.5
    knockback: 1
    energy_cost: 10
    projectile: {damage: 25, knockback: 1, speed: 20, radius: 0.1, lifetime: 1, chance: 25}
    meta: {model: sword, sound: swish, colour: "#d7dde4"}

bodies:
  skirmisher:
    name: Skirmisher
    health: 100
    energy: 100
    energy_regen: 20
    speed: 4
    weapons: [skirmish_blade]
    meta: {model: knight, colour: "#4f8fe0"}

maps:
  field:
    name: The Field
    width: 40
    spawns: [{at: [0, 0, 0], spread: 19.5}]
    meta: {floor: "#6f9a5c", sky: "#a9cbe8"}

rules:
  skirmish:
    name: Skirmish
    mode: arena
    replay: false
    sides: free_for_all
    map: field
    body: skirmisher
    max_players: 16
    bodies_block: false
    safe_spawns: false
    respawn: 0
