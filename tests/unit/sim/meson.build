unit_sources += files(
  'statistics.c',
)
