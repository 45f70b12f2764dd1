# A rule set is one kind of room.

rules:
  # Short and crowded: what bots play unless they are told otherwise.
  brawl:
    name: Brawl
    mode: arena
    sides: free_for_all
    map: courtyard
    body: duellist
    max_players: 8
    time_limit: 15
    score_limit: 20
    respawn: 1.5
    spawn_protection: 1
    stun_immunity: 0.4
    npcs: [{body: raider, count: 2}, {body: hound, count: 2}, {body: cultist}]
    npc_respawn: 4

  deathmatch:
    name: Free-for-all
    mode: arena
    sides: free_for_all
    map: courtyard
    body: duellist
    min_players: 2
    max_players: 8
    start_delay: 3
    time_limit: 180
    score_limit: 30
    respawn: 2
    spawn_protection: 1.5
    stun_immunity: 0.4

  duel:
    name: Duel
    mode: arena
    sides: free_for_all
    map: courtyard
    body: duellist
    min_players: 2
    max_players: 2
    ranked_players: 2
    start_delay: 3
    time_limit: 120
    score_limit: 5
    respawn: 2
    spawn_protection: 1.5
    stun_immunity: 0.4

  # The ogre in the keep is worth more than a player, to whichever team lands the last blow.
  teams:
    name: Team battle
    mode: arena
    sides: teams
    map: ruins
    body: duellist
    min_players: 2
    max_players: 12
    ranked_players: 4
    start_delay: 3
    time_limit: 300
    score_limit: 60
    respawn: 4
    spawn_protection: 2
    stun_immunity: 0.4
    npcs: [{body: ogre}]
    npc_respawn: 30

  waves:
    name: Hold the courtyard
    mode: arena
    sides: coop
    map: courtyard
    body: duellist
    max_players: 4
    goal: waves
    lives: 3
    scaling: {count: 50, health: 20, lives: 1}
    spawn_protection: 2
    stun_immunity: 0.8
    waves:
      - npcs: [{body: raider, count: 3}]
      - npcs: [{body: hound, count: 4}, {body: raider, count: 2}]
      - npcs: [{body: raider, count: 3}, {body: cultist, count: 2}]
      - npcs: [{body: ogre}, {body: hound, count: 3}, {body: cultist}]
      - {delay: 6, npcs: [{body: ogre, count: 2}, {body: raider, count: 3}, {body: cultist, count: 2}]}

  warlord:
    name: Storm the keep
    mode: arena
    sides: coop
    map: ruins
    body: duellist
    max_players: 4
    goal: boss
    boss: warlord
    lives: 2
    scaling: {count: 50, health: 60, lives: 1}
    spawn_protection: 2
    stun_immunity: 1.5
    waves:
      - npcs: [{body: raider, count: 3}, {body: cultist}]
      - npcs: [{body: warlord}, {body: hound, count: 2}]

  breakout:
    name: Breakout
    mode: arena
    sides: coop
    map: ramparts
    body: duellist
    max_players: 2
    goal: exit
    lives: 2
    time_limit: 120
    scaling: {count: 50, lives: 1}
    spawn_protection: 2
    stun_immunity: 0.8
    npcs: [{body: raider, count: 4}, {body: cultist, count: 2}, {body: hound, count: 2}, {body: ogre}]
