game_sources += files(
  'archive.c',
  'content.c',
  'damage.c',
  'mode.c',
  'random.c',
  'undo.c',
)
