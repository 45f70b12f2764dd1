e2e_sources += files(
  'dumps.c',
  'films.c',
  'forgetting.c',
  'golden.c',
  'recording.c',
  'verifying.c',
  'watching.c',
)
