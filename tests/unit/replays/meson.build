unit_sources += files(
  'pruning.c',
  'recorder.c',
  'studio.c',
  'viewer.c',
)
