unit_sources += files(
  'bounds.c',
  'fragments.c',
)
