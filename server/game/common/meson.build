game_sources += files(
  'archive.c',
  'content.c',
  'damage.c',
  'mode.c',
  'random.c',
  'rewards.c',
  'stats.c',
  'undo.c',
)
