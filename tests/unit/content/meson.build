unit_sources += files(
  'config.c',
  'faults.c',
  'limits.c',
  'pasted.c',
  'publishing.c',
  'starter.c',
)
