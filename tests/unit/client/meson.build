unit_sources += files(
  '../../support/link.c',
  'compensation.c',
  'interpolation.c',
  'link.c',
  'pacer.c',
  'prediction.c',
  'venue.c',
)
