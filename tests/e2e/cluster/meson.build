e2e_sources += files(
  'cluster.c',
  'failures.c',
  'placing.c',
  'sizes.c',
  'trust.c',
)
