unit_sources += files(
  '../../support/busy_puzzle.c',
  'coop.c',
  'format.c',
  'hints.c',
  'monsters.c',
  'properties.c',
  'records.c',
  'solver.c',
  'stage.c',
  'things.c',
  'turns.c',
  'undo.c',
)
