unit_sources += files(
  'compensation.c',
  'delay_line.c',
  'interpolation.c',
  'pacer.c',
  'prediction.c',
  'venue.c',
)
