unit_sources += files(
  'containers.c',
  'log.c',
  'metrics.c',
  'text.c',
)
