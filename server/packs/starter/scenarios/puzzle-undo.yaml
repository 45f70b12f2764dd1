format: 1
about: Undo is exact, so a rat that is killed, brought back and killed again counts once.

content:
  damage_types:
    plain: {}
  pieces:
    tester: {behaviour: hunter, health: 3, damage: 1, damage_type: plain}
    sleepy_rat: {behaviour: rat, health: 1, damage: 1, damage_type: plain, period: 9}
    way_out: {behaviour: exit}
  levels:
    corridor:
      goal: exit
      legend: {T: tester, R: sleepy_rat, E: way_out}
      drawing: |
        #####
        #TRE#
        #####
  rules:
    drill: {mode: puzzle, max_players: 1}

rules: drill
setup: {level: corridor, difficulty: normal}
seats: [{name: hero}]

script:
  - {choose: undo, refused: illegal_choice} # there is nothing to undo
  - {choose: move, with: {direction: up}, refused: illegal_choice} # a wall
  - choose: move
    with: {direction: right}
    expect:
      in_order: [{event: death, with: {piece: sleepy_rat, killer: hero}}]
  - choose: undo
    expect:
      view:
        sleepy_rat: {health: 1, countdown: 9}
        match: {moves: 0, undos: 1}
  - {choose: redo}
  - {choose: move, with: {direction: right}, times: 2}

expect:
  ending: solved
  outcomes: {hero: win}
  in_order: [{event: end, with: {moves: 3, undos: 1}}]
  view:
    seat: {kills: 1}
