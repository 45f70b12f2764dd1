# Levels that are over in moments, and two that no search gets through.

pack: {format: 1, id: riddles}

damage_types: {cut: {}}

pieces:
  hunter: {behaviour: hunter, symbol: "@", health: 2, damage: 1, damage_type: cut}
  rat: {behaviour: rat, symbol: r, damage: 1, damage_type: cut, period: 2, hard: {health: 2}}
  crate: {behaviour: block, symbol: $}
  stairs: {behaviour: exit, symbol: ">"}

levels:
  cellar:
    goal: both
    drawing: |
      @...r
      @.#.>
  sealed:
    goal: exit
    drawing: "@.#>"
  warehouse:
    goal: exit
    drawing: |
      @.........#>
      .$.$.$.$..#
      ..........#
      .$.$.$.$..#
      ..........#

rules:
  solo: {mode: puzzle, max_players: 1, levels: [cellar], hints: true}
  pair: {mode: puzzle, min_players: 2, levels: [cellar], hints: true}
  hurried: {mode: puzzle, min_players: 2, levels: [cellar], turn_time: 0.1, max_absences: 2}
  contest: {mode: puzzle, max_players: 1, levels: [cellar]}
  hopeless: {mode: puzzle, max_players: 1, levels: [sealed, warehouse], hints: true}
