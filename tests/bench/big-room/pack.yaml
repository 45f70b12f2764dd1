# bench.sh adds the map.

pack: {format: 1, id: crowd}

damage_types:
  slash: {}

weapons:
  blade:
    attack_time: 0.5
    damage: 25
    damage_type: slash
    reach: 1.5
    knockback: 1
    projectile: {damage: 25, speed: 20, radius: 0.1, lifetime: 0.5, chance: 25}
  claws: {attack_time: 0.6, damage: 5, damage_type: slash, reach: 1, knockback: 0.3}

bodies:
  fighter: {health: 100, speed: 4, weapons: [blade]}
  ghoul: {health: 50, speed: 3.5, jump: 1, weapons: [claws]}

rules:
  crowd:
    mode: arena
    sides: free_for_all
    map: field
    body: fighter
    max_players: 256
    view_distance: 30
    safe_spawns: false
    respawn: 0
    npc_respawn: 0.5
    npcs: [{body: ghoul, count: 2000}]
