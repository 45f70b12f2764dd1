pack: {format: 1, id: pit}

damage_types:
  blunt: {}

weapons:
  club: {name: Club, attack_time: 0.2, damage: 10, damage_type: blunt, reach: 1.5}
  maul: {attack_time: 0.8, damage: 1, damage_type: blunt, reach: 2, knockback: 1}
  sling:
    attack_time: 0.1
    damage_type: blunt
    combo: 3
    energy_cost: 7
    health_cost: 1
    projectile: {speed: 4, gravity: 2}

bodies:
  hero: {health: 30, speed: 6, weapons: [club]}
  dummy: {health: 20, speed: 0}
  thug: {health: 20, speed: 8, weapons: [maul], ai: {pause: 2}}
  acrobat:
    health: 500
    energy: 100
    energy_regen: 47
    speed: 7.3
    jump: 1.1
    weapons: [club, sling]
    dodge: {distance: 2.3, time: 0.15, energy_cost: 11}

maps:
  pit: {width: 10, spawns: [{at: [-2, 0, 1]}], npc_spawns: [{at: [2, 0, -1]}]}
  yard:
    width: 7
    gravity: 60
    spawns: [{at: [0, 0, 0]}]
    boxes: [{min: [1, 0, -2], max: [2.5, 0.7, 2]}, {min: [-3, 0, 1], max: [0, 3, 1.3]}]
  porch:
    width: 20
    spawns: [{at: [0, 0, 0]}]
    boxes: [{min: [1, 0, -10], max: [5, 9, 10], door: front}]
    zones: [{id: overhead, min: [-9, 0.5, -9], max: [1, 9, 9]}]

rules:
  # Over as soon as a bot has walked up to the dummy and hit it twice.
  brawl: {mode: arena, sides: free_for_all, map: pit, body: hero, score_limit: 1, npcs: [{body: dummy}]}

  # Won by a jump.
  hop:
    {mode: arena, sides: coop, map: porch, body: acrobat, min_players: 2, goal: trigger, next: skip,
     triggers: [{when: enter, zone: overhead, do: [{end: win}]}]}
  skip: {mode: arena, sides: free_for_all, map: pit, body: acrobat}

  # These never end.
  visit:
    {mode: arena, sides: free_for_all, map: porch, body: acrobat,
     triggers: [{when: enter, zone: overhead, do: [{open: front}]}]}
  practice: {mode: arena, sides: free_for_all, map: yard, body: acrobat}
  ambush: {mode: arena, sides: free_for_all, map: pit, body: acrobat, npcs: [{body: thug}]}
  crowd: {mode: arena, sides: free_for_all, map: pit, body: hero, max_players: 40, view_distance: 30}
