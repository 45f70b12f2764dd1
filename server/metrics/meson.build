server_sources += files(
  'metrics.c',
  'process.c',
)
