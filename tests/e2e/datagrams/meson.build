e2e_sources += files(
  '../../support/relay.c',
  'lanes.c',
  'networks.c',
  'rewinding.c',
)
