e2e_sources += files(
  'lanes.c',
)
