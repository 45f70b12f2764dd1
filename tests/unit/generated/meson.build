unit_sources += files(
  'draft.c',
  'levels.c',
  'matches.c',
  'odd_packs.c',
)
