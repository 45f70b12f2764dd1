# Each rule set names the next, and gives the key to it.
variables:
  braziers: {name: Braziers lit, shown: true}
  hounds: {}

# A signal's name is what the browser game shows.
signals:
  arrival: {name: The gate is down. Something stirs in the yard.}
  ambush: {name: The graves open!}
  way_open: {name: The way is open.}
  light_them: {name: Light both braziers. The hounds will not stop until you do.}
  potion_drunk: {name: "A potion, just in time."}
  warden_calls: {name: The Warden calls up the dead.}
  king_wakes: {name: "The Hollow King: Who comes for my crown?"}
  king_rages: {name: "The Hollow King: Rise, all of you!"}

rules:
  gatehouse:
    name: 1. The Gatehouse
    mode: arena
    sides: coop
    map: gatehouse
    body: hero
    max_players: 4
    goal: exit
    lives: 3
    scaling: {count: 50, lives: 1}
    spawn_protection: 2
    stun_immunity: 0.8
    friendly_fire: {npcs: false}
    next: crypt
    meta: {about: "Clear the yard, and the gate will open."}
    triggers:
      - {when: start, do: [{emit: arrival}]}
      - when: enter
        zone: yard
        once: true
        do: [{spawn: skeleton, count: 3, at: graves}, {emit: ambush}]
      - {when: cleared, do: [{open: portcullis}, {emit: way_open}]}
      - {when: health, who: players, below: 30, costs: {potion: 1}, do: [{heal: 60}, {emit: potion_drunk}]}
      - {when: win, do: [{give: {crypt_key: 1, xp: 10}}]}

  crypt:
    name: 2. The Crypt
    mode: arena
    sides: coop
    map: crypt
    body: hero
    max_players: 4
    goal: exit
    lives: 3
    scaling: {count: 50, lives: 1}
    spawn_protection: 2
    stun_immunity: 0.8
    friendly_fire: {npcs: false}
    npcs: [{body: skeleton, count: 2}]
    next: warden
    meta: {about: Light two braziers while the hounds keep coming.}
    triggers:
      - {when: start, do: [{emit: light_them}]}
      - {when: enter, zone: embers, who: anyone, do: [{damage: 10}]}
      - when: timer
        seconds: 7
        if: {braziers: {at_most: 1}, hounds: {at_most: 1}}
        do: [{spawn: grave_hound, at: niches}, {add: {hounds: 1}}]
      - {when: death, of: grave_hound, do: [{add: {hounds: -1}}]}
      - {when: pickup, pickup: brazier, do: [{add: {braziers: 1}}]}
      - {when: change, variable: braziers, if: {braziers: 2}, do: [{open: vault}, {emit: way_open}]}
      - {when: pickup, pickup: chest, do: [{give: {brand: 1}, to: players}]}
      - {when: health, who: players, below: 30, costs: {potion: 1}, do: [{heal: 60}, {emit: potion_drunk}]}
      - {when: win, do: [{give: {sigil: 1, xp: 35}}]}

  # A battle has one player. Each of the party faces the Warden alone, and they meet again after it.
  warden:
    name: 3. The Warden
    mode: battle
    requires: {sigil: 1}
    parties: [hero]
    enemies: [warden]
    next: throne
    meta: {about: "A duel, one turn at a time."}
    triggers:
      - when: health
        of: warden
        below: 50
        once: true
        do: [{spawn: skeleton, count: 2}, {emit: warden_calls}]
      - {when: death, of: warden, do: [{damage: 999, to: enemies}]}
      - {when: win, do: [{give: {royal_seal: 1}}]}

  throne:
    name: 4. The Hollow King
    mode: arena
    sides: coop
    map: throne_room
    body: hero
    max_players: 4
    goal: boss
    boss: hollow_king
    lives: 3
    scaling: {count: 50, health: 60, lives: 1}
    spawn_protection: 2
    stun_immunity: 1.5
    friendly_fire: {npcs: false}
    triggers:
      - {when: start, do: [{spawn: hollow_king, at: throne}, {emit: king_wakes}]}
      - when: health
        of: hollow_king
        below: 50
        once: true
        do: [{spawn: skeleton, count: 2}, {emit: king_rages}]
      - {when: health, who: players, below: 30, costs: {potion: 1}, do: [{heal: 60}, {emit: potion_drunk}]}
