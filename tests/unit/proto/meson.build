unit_sources += files(
  'guard.c',
  'requests.c',
  'transports.c',
  'wire.c',
)
