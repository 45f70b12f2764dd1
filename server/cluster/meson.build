server_sources += files(
  'bus.c',
  'bus_options.c',
  'envelope.c',
  'hub.c',
  'node.c',
)
