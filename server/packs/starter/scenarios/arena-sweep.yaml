format: 1
about: With radii of 0.5 and a reach of 1.5, a sweep hits up to 2.5 m ahead and 1 m to the side.

content:
  damage_types:
    plain: {}
  weapons:
    stick: {attack_time: 0.5, damage: 10, damage_type: plain, reach: 1.5}
  bodies:
    tester: {radius: 0.5, health: 100, weapons: [stick]}
    dummy: {radius: 0.5, health: 100}
  maps:
    yard: {width: 20, spawns: [{at: [0, 0, 0]}]}
  rules:
    # The dummies overlap, and must not ease each other apart.
    drill: {mode: arena, sides: free_for_all, map: yard, body: tester, bodies_block: false}

rules: drill
seats: [{name: hero}]
bodies:
  - {name: hero, at: [0, 0, 0], facing: 0}
  - {name: ahead, body: dummy, at: [2.49, 0, 0]}
  - {name: too_far, body: dummy, at: [2.51, 0, 0]}
  - {name: beside, body: dummy, at: [1, 0, 0.99]}
  - {name: too_wide, body: dummy, at: [1, 0, 1.01]}

script:
  - {input: {press: [attack]}, wait: 1}

expect:
  exactly: # one swing hits them all, in order of contact
    - {event: swing, with: {body: hero}}
    - {event: hit, with: {target: beside}}
    - {event: hit, with: {target: ahead}}
  view:
    too_far: {health: 100}
    too_wide: {health: 100}
