format: 1
about: Three hits on X, Y and Z all miss, so nothing comes back from Y and Z, who reflect.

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
    X: {hp: 100, basic_attack: poke, evasion: 100}
    Y: {hp: 100, basic_attack: poke, statuses: [mirror], evasion: 100}
    Z: {hp: 100, basic_attack: poke, statuses: [mirror], evasion: 100}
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
    - {event: result, with: {target: X, outcome: miss}, count: 3}
    - {event: result, with: {target: Y, outcome: miss}, count: 3}
    - {event: result, with: {target: Z, outcome: miss}, count: 3}
    - {event: reflect, count: 0}
    - {event: result, with: {target: caster, returned: true}, count: 0}
  view:
    caster: {hp: 100}
    X: {hp: 100}
    Y: {hp: 100}
    Z: {hp: 100}
