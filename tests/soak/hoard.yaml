# Added to the starter pack, so that the soak's results carry goods.
goods:
  gold: {kind: currency}

rules:
  hoard:
    name: Hoard
    mode: arena
    sides: free_for_all
    map: courtyard
    body: duellist
    max_players: 4
    time_limit: 10
    respawn: 1
    npcs: [{body: raider, count: 2}]
    npc_respawn: 2
    triggers:
      - {when: timer, seconds: 3, do: [{give: {gold: 1}, to: players}]}
