# A small, cluttered map in which every mechanic comes up within a minute.

weapons:
  sabre: {attack_time: 0.35, damage: 17, damage_type: cut, reach: 1.6, knockback: 0.7, stun: 0.1, combo: 3, energy_cost: 6}
  maul: {attack_time: 0.7, damage: 31, damage_type: cut, penetration: 20, reach: 2.2, knockback: 6, stun: 0.4, health_cost: 3}
  sling:
    attack_time: 0.45
    damage_type: burn
    energy_cost: 9
    projectile: {damage: 13, speed: 21, radius: 0.2, lifetime: 0.5, gravity: 7, knockback: 1.1}
  brand:
    attack_time: 0.55
    damage: 9
    damage_type: burn
    projectile: {damage: 11, speed: 13, radius: 0.3, lifetime: 1, chance: 60}

bodies:
  fencer:
    radius: 0.45
    health: 70
    energy: 60
    energy_regen: 17
    speed: 5.3
    jump: 1.4
    weapons: [sabre, sling]
    slots: 3
    dodge: {distance: 2.7, time: 0.25, safe_time: 0.2, cooldown: 0.4, energy_cost: 8}
  brute:
    radius: 0.7
    height: 2.4
    health: 90
    speed: 3.1
    jump: 1.3
    resistances: {cut: 35, burn: -25}
    knockback_resistance: 60
    weapons: [maul]
  imp: {radius: 0.3, height: 1.1, health: 25, speed: 4.7, jump: 1.5, resistances: {burn: 100}, weapons: [brand, sling]}

pickups:
  bread: {health: 25, energy: 20, respawn: 3}
  maul: {weapon: maul, respawn: 4}

maps:
  yard:
    width: 18
    depth: 14
    boxes:
      - {min: [-1.5, 0, -1], max: [1.5, 0.7, 1]}
      - {min: [-5, 0, -4], max: [-4.9, 4, 1]}
      - {min: [4, 0, 1.5], max: [5.5, 4, 3]}
      - {min: [1, 2.6, -5], max: [5, 2.8, -2]}
    spawns:
      - {at: [-7, 0, 0], spread: 1.3, team: 1}
      - {at: [7, 0, 0], spread: 1.3, team: 2}
      - {at: [0, 0, 4], spread: 2}
    pickups:
      - {pickup: bread, at: [-2.5, 0.5, 3]}
      - {pickup: bread, at: [0, 1.2, 0]}
      - {pickup: maul, at: [2, 0.5, 3]}

rules:
  arena:
    mode: arena
    sides: teams
    map: yard
    body: fencer
    max_players: 6
    start_delay: 0.5
    time_limit: 60
    respawn: 0.8
    spawn_protection: 0.4
    stun_immunity: 0.2
    npcs: [{body: brute}, {body: imp, count: 3}]
    npc_respawn: 1.5
