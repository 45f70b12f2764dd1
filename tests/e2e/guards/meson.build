e2e_sources += files(
  'bounds.c',
  'commands.c',
  'floods.c',
  'manual.c',
  'matrix.c',
  'sanctions.c',
)
