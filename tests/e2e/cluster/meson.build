e2e_sources += files(
  'cluster.c',
  'failures.c',
  'placing.c',
  'trust.c',
)
