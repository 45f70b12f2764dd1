unit_sources += files(
  'pacer.c',
)
