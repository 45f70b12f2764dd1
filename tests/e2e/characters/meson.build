e2e_sources += files(
  'backend.c',
  'campaigns.c',
  'examples.c',
  'keeping.c',
  'mine.c',
  'shop.c',
)
