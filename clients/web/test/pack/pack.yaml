# As unlike the starter as can be: one mode, no rewards, markup for names, and `meta` that misleads.

pack:
  format: 1
  id: odd
  meta: {title: <h1>Odd</h1>, about: 7, play_now: bout}

damage_types:
  blunt: {}

weapons:
  stick: {attack_time: 0.2, damage: 10, damage_type: blunt, reach: 2}

bodies:
  walker: {health: 30, speed: 6, weapons: [stick]}

maps:
  pit:
    width: 6
    spawns: [{at: [0, 0, 0], spread: 2}]
    meta: {floor: url(floor.png), sky: [1, 2]}

rules:
  stroll: {mode: arena, sides: free_for_all, map: pit, body: walker, max_players: 4}
  bout:
    name: <img src=x> bout
    mode: arena
    sides: free_for_all
    map: pit
    body: walker
    min_players: 2
    max_players: 2
    time_limit: 1
    meta: {about: <b>Short</b>}
