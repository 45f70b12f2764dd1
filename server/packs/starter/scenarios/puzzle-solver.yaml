format: 1
about: A puzzle's AI is the solver, so this shows the shortest way through a level.

rules: puzzle
setup: {level: night_watch, difficulty: hard}
seats: [{name: solver, ai: true}]

expect:
  ending: solved
