unit_sources += files(
  'containers.c',
  'text.c',
)
