e2e_sources += files(
  'films.c',
  'forgetting.c',
  'recording.c',
  'verifying.c',
  'watching.c',
)
