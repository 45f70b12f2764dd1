# A pack with no `meta` at all, whose numbers call for each of the fallback looks.

pack: {format: 1, id: plain}

damage_types:
  blunt: {}

weapons:
  stick: {attack_time: 0.4, damage: 20, damage_type: blunt, reach: 2, combo: 3}
  sling: {attack_time: 0.5, damage_type: blunt, projectile: {damage: 5000, speed: 12, gravity: 3}}
  wand: {attack_time: 1, damage_type: blunt, max_range: 20, min_range: 0, projectile: {damage: 1, speed: 9}}
  needle: {attack_time: 0.3, damage: 1, damage_type: blunt, reach: 0.5}
  pole: {attack_time: 0.8, damage: 1, damage_type: blunt, reach: 3}
  maul: {attack_time: 1, damage: 1, damage_type: blunt, knockback: 2}

bodies:
  hero:
    health: 5000
    speed: 4
    jump: 1.5
    weapons: [stick, sling]
    dodge: {distance: 2, time: 0.3}
  imp: {name: "<img src=x>", health: 20, speed: 0}
  blob: {health: 20, height: 1, speed: 0, weapons: [needle]}
  cur: {health: 20, radius: 0.4, height: 1.1, speed: 0, weapons: [needle]}
  giant: {health: 20, radius: 0.9, height: 3, speed: 0, weapons: [maul]}
  witch: {health: 20, speed: 0, weapons: [wand], ai: {pause: 2}}
  guard: {health: 20, speed: 0, weapons: [pole]}

pickups:
  bread: {health: 10}
  pole: {weapon: pole}

maps:
  ring:
    width: 12
    spawns: [{at: [-1, 0, 0], team: 1}, {at: [1, 0, 0], team: 2}]
  open:
    width: 2000
    spawns: [{at: [0, 0, 0]}]
    npc_spawns: [{at: [0, 0, -2]}]
  yard:
    width: 24
    boxes:
      - {min: [-8, 0, -6], max: [-7, 4, -5]}
      - {min: [-5, 0, -9], max: [5, 2, -8]}
      - {min: [6, 0, -1], max: [7.5, 1.5, 0.5]}
      - {min: [-9, 0, -2], max: [-5, 0.5, 2]}
    spawns: [{at: [0, 0, 0]}]
    npc_spawns: [{at: [0, 0, -5], spread: 2}]
    pickups: [{pickup: bread, at: [-3, 0.5, 2]}, {pickup: pole, at: [3, 0.5, 2]}]
  ledge:
    width: 40
    plane: true
    boxes: [{min: [4, 2, -1], max: [8, 2.5, 1]}]
    spawns: [{at: [0, 0, 0]}]
    zones: [{id: brink, min: [1, 0, -1], max: [3, 9, 1]}]
    exit: {at: [-3, 0, 0], radius: 1}

rules:
  bout: {mode: arena, sides: teams, map: ring, body: hero, max_players: 2, respawn: 600}
  stroll: {mode: arena, sides: free_for_all, map: open, body: hero, max_players: 1}
  practice:
    mode: arena
    sides: free_for_all
    map: open
    body: hero
    max_players: 1
    npcs: [{body: imp}]
    npc_respawn: 0.1
  zoo:
    mode: arena
    sides: free_for_all
    map: yard
    body: hero
    npcs: [{body: blob}, {body: cur}, {body: giant}, {body: witch}, {body: guard}]
  escape: {mode: arena, sides: coop, map: ledge, body: hero, max_players: 1, goal: exit}
  doom:
    {mode: arena, sides: coop, map: ledge, body: hero, max_players: 1, goal: exit, lives: 0,
     triggers: [{when: enter, zone: brink, do: [{damage: 5000}]}]}
