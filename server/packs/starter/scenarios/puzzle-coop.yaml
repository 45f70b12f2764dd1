format: 1
about: In co-op, undo needs those who moved in the round, and a hunter who runs out of time waits.

content:
  pieces:
    tester: {behaviour: hunter}
    way_out: {behaviour: exit}
  levels:
    hall:
      goal: exit
      legend: {T: tester, E: way_out}
      drawing: |
        T..E
        T...
  rules:
    drill: {mode: puzzle, min_players: 2, turn_time: 10, levels: [hall]}

rules: drill
seats: [{name: first}, {name: second}]

script:
  - {seat: second, choose: wait, refused: out_of_turn}
  - {seat: first, choose: move, with: {direction: right}}
  - {seat: second, choose: move, with: {direction: right}}
  - seat: first
    choose: undo
    expect:
      view:
        match: {moves: 2, proposal: undo}
  - seat: second
    choose: consent
    expect:
      view:
        match: {moves: 0, undos: 1}
  - wait: 10
    expect:
      in_order: [{event: timeout, with: {seat: 0}}, {event: wait, with: {piece: first}}]
