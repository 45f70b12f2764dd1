# Small rooms and short matches, so that tests need not wait.

pack: {format: 1, id: small, name: Small pack}

damage_types:
  blunt: {name: Blunt}

weapons:
  stick: {attack_time: 0.2, damage: 10, damage_type: blunt, reach: 2, meta: {model: twig}}

bodies:
  walker: {health: 30, speed: 6, weapons: [stick]}

maps:
  pit: {width: 6, spawns: [{at: [0, 0, 0], spread: 2}]}
  plain: {width: 400, spawns: [{at: [0, 0, 0]}]}

rules:
  quick:
    mode: arena
    sides: free_for_all
    map: pit
    body: walker
    max_players: 4
    time_limit: 1
    respawn: 0.2
    npcs: [{body: walker}]

  # Never ends, and something is always happening.
  scuffle:
    mode: arena
    sides: free_for_all
    map: pit
    body: walker
    max_players: 4
    respawn: 0.2
    npcs: [{body: walker, count: 3}]
    npc_respawn: 0.2

  # Never ends, and nothing happens unasked.
  pair:
    mode: arena
    sides: free_for_all
    map: plain
    body: walker
    max_players: 2
    bodies_block: false
