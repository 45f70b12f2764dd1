unit_sources += files(
  'arena.c',
  'battle.c',
  'faults.c',
  'goods.c',
  'properties.c',
  'puzzle.c',
)
