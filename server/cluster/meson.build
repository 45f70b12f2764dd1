server_sources += files(
  'bus.c',
  'bus_options.c',
  'envelope.c',
  'fragments.c',
  'hub.c',
  'letters.c',
  'node.c',
  'questions.c',
)
