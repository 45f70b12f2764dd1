rules:
  puzzle:
    name: Puzzle
    mode: puzzle
    max_players: 1
    # Anyone may ask for a solution, as the bots do. A game with competitive records turns this off.
    hints: true

  puzzle_coop:
    name: Puzzle together
    mode: puzzle
    min_players: 2
    max_players: 4
    turn_time: 30
    max_absences: 3
    hints: true
