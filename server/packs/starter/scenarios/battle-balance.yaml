format: 1
about: The vanguard against the shadows, both played by the AI. Try it with --runs 10000.

rules: battle_duel
seats:
  - {name: vanguard, ai: true, loadout: {party: vanguard}}
  - {name: shadows, ai: true, loadout: {party: shadows}}

runs: 400
win_rates:
  vanguard: {min: 25, max: 75}
  shadows: {min: 25, max: 75}
