e2e_sources += files(
  'careers.c',
  'den.c',
  'leaderboards.c',
  'settings.c',
)
