e2e_sources += files(
  'crashes.c',
  'disk.c',
  'matches.c',
  'reconnecting.c',
  'seats.c',
  'suspending.c',
)
