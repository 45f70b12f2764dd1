format: 1
about: Three hits on X, Y and Z. Y and Z reflect, but Y is missed, so only one hit comes back.

content:
  damage_types:
    plain: {}
  statuses:
    mirror: {effect: reflect, turns: 0}
  skills:
    poke: {power: 1, damage_type: plain}
    volley: {power: 10, damage_type: plain, target: all_opponents, hits: 3, reflectable: true}
  fighters: # an evasion of 100 makes a miss certain
    caster: {hp: 100, speed: 100, basic_attack: poke, skills: [volley]}
    X: {hp: 100, basic_attack: poke}
    Y: {hp: 100, basic_attack: poke, statuses: [mirror], evasion: 100}
    Z: {hp: 100, basic_attack: poke, statuses: [mirror]}
  parties:
    casters: {fighters: [caster]}
    targets: {fighters: [X, Y, Z]}
  rules:
    drill: {mode: battle, parties: [casters], enemies: [targets]}

rules: drill
seats: [{name: player}]

script:
  - {choose: skill, with: {skill: volley}}

expect:
  counts:
    - {event: result, with: {target: X, outcome: damage}, count: 3}
    - {event: result, with: {target: Y, outcome: miss}, count: 3}
    - {event: reflect, with: {fighter: Z}, count: 1}
    - {event: reflect, count: 1}
    - {event: result, with: {target: caster, returned: true}, count: 1}
  view:
    caster: {hp: 90}
    X: {hp: 70}
    Y: {hp: 100}
    Z: {hp: 100}
