unit_sources += files(
  'boards.c',
  'earning.c',
  'format.c',
  'history.c',
  'ledger.c',
  'rating_method.c',
  'ratings.c',
)
