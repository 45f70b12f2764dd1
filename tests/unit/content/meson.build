unit_sources += files(
  'faults.c',
  'limits.c',
  'pasted.c',
  'publishing.c',
  'starter.c',
)
