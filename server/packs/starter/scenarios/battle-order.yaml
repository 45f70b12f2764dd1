format: 1
about: There are no rounds. With speeds of 20 and 10, turns go A A B A A B.

content:
  damage_types:
    plain: {}
  skills:
    poke: {power: 1, damage_type: plain}
  fighters:
    A: {hp: 100, speed: 20, basic_attack: poke}
    B: {hp: 100, speed: 10, basic_attack: poke}
  parties:
    quick: {fighters: [A]}
    slow: {fighters: [B]}
  rules:
    drill: {mode: battle, parties: [quick], enemies: [slow]}

rules: drill
seats: [{name: player}]

script:
  - {choose: attack, with: {target: B}, times: 4}

expect:
  exactly:
    - {event: action, with: {fighter: A}}
    - {event: action, with: {fighter: A}}
    - {event: action, with: {fighter: B}}
    - {event: action, with: {fighter: A}}
    - {event: action, with: {fighter: A}}
    - {event: action, with: {fighter: B}}
