format: 1
about: Three hits on X, Y and Z all land. Y and Z reflect, and send back one hit each.

content:
  damage_types:
    plain: {}
  statuses:
    mirror: {effect: reflect, turns: 0}
  skills:
    poke: {power: 1, damage_type: plain}
    volley: {power: 10, damage_type: plain, target: all_opponents, hits: 3, reflectable: true}
  fighters:
    caster: {hp: 100, speed: 100, basic_attack: poke, skills: [volley]}
    X: {hp: 100, basic_attack: poke}
    Y: {hp: 100, basic_attack: poke, statuses: [mirror]}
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
    - {event: reflect, with: {fighter: Y}, count: 1}
    - {event: reflect, with: {fighter: Z}, count: 1}
    - {event: reflect, count: 2}
    - {event: result, with: {target: caster, returned: true}, count: 2}
  view:
    caster: {hp: 80}
    X: {hp: 70}
    Y: {hp: 100}
    Z: {hp: 100}
