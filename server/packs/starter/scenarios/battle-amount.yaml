format: 1
about: Power 30 x attack 20 / defence 15 x a critical's 1.5, less a resistance of 50, deals 30.

content:
  damage_types:
    plain: {}
  skills:
    blow: {power: 30, damage_type: plain}
  fighters:
    striker: {hp: 100, attack: 20, critical: 100, speed: 100, basic_attack: blow}
    dummy: {hp: 100, defence: 15, resistances: {plain: 50}, basic_attack: blow}
  parties:
    strikers: {fighters: [striker]}
    dummies: {fighters: [dummy]}
  rules:
    drill: {mode: battle, parties: [strikers], enemies: [dummies], critical_damage: 150}

rules: drill
seats: [{name: player}]

script:
  - {choose: flee, refused: illegal_choice} # these rules give no chance to
  - {choose: attack, with: {target: dummy}}

expect:
  exactly:
    - {event: result, with: {source: striker, target: dummy, amount: 30, critical: true}}
  view:
    dummy: {hp: 70}
