unit_sources += files(
  'containers.c',
  'log.c',
  'text.c',
)
