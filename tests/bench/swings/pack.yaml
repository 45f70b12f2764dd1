# What tests/support/duel.h expects. Nobody is pushed, stunned or killed.

pack: {format: 1, id: swings}

damage_types:
  slash: {}

weapons:
  sword: {attack_time: 0.5, damage: 1, damage_type: slash, reach: 1.5}

bodies:
  hero: {radius: 0.5, height: 2, health: 1000, speed: 6, weapons: [sword]}

maps:
  field: {width: 100, spawns: [{at: [0, 0, 0]}]}

rules:
  duel:
    mode: arena
    sides: free_for_all
    map: field
    body: hero
    max_players: 2
    bodies_block: false
