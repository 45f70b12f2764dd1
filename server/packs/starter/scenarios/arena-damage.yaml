format: 1
about: Penetration takes points off a resistance, never past 0, and leaves weakness and immunity alone.

# A scenario that brings its own content goes on passing whatever becomes of the pack.
content:
  damage_types:
    plain: {}
  weapons:
    blunt: {attack_time: 0.2, damage: 40, damage_type: plain}
    keen: {attack_time: 0.2, damage: 40, damage_type: plain, penetration: 20}
    keenest: {attack_time: 0.2, damage: 40, damage_type: plain, penetration: 30}
    feather: {attack_time: 0.2, damage: 5, damage_type: plain}
  bodies:
    tester: {health: 100, weapons: [blunt, keen, keenest, feather]}
    armoured: {health: 500, resistances: {plain: 50}}
    padded: {health: 500, resistances: {plain: 10}}
    weak: {health: 500, resistances: {plain: -25}}
    immune: {health: 500, resistances: {plain: 100}}
  maps:
    yard: {width: 20, spawns: [{at: [0, 0, 0]}]}
  rules:
    drill: {mode: arena, sides: free_for_all, map: yard, body: tester}

rules: drill
seats: [{name: hero}]
bodies:
  - {name: hero, at: [0, 0, 0]}
  - {name: armoured, body: armoured, at: [1.5, 0, 0]}
  - {name: padded, body: padded, at: [0, 0, 1.5]}
  - {name: weak, body: weak, at: [-1.5, 0, 0]}
  - {name: immune, body: immune, at: [0, 0, -1.5]}

script:
  - {input: {face: 0, press: [slot_1, attack]}, wait: 0.5}
  - {input: {face: 0, press: [slot_2, attack]}, wait: 0.5}
  - {input: {face: 90, press: [slot_3, attack]}, wait: 0.5}
  - {input: {face: 180, press: [attack]}, wait: 0.5}
  - {input: {face: 270, press: [attack]}, wait: 0.5}
  - {input: {face: 0, press: [slot_4, attack]}, wait: 0.5}

expect:
  exactly:
    - {event: hit, with: {weapon: blunt, target: armoured, damage: 20}}
    - {event: hit, with: {weapon: keen, target: armoured, damage: 28}}
    - {event: hit, with: {weapon: keenest, target: padded, damage: 40}}
    - {event: hit, with: {weapon: keenest, target: weak, damage: 50}}
    - {event: hit, with: {weapon: keenest, target: immune, damage: 0}}
    - {event: hit, with: {weapon: feather, target: armoured, damage: 3}} # 2.5 rounds up
  view:
    armoured: {health: 449}
    immune: {health: 500}
