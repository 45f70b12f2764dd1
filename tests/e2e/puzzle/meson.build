e2e_sources += files(
  'bots.c',
  'playing.c',
)
