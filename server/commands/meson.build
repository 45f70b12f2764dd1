server_sources += files(
  'check.c',
  'init.c',
  'pars.c',
  'parts.c',
  'replay.c',
  'schema.c',
  'serve.c',
  'settings.c',
  'sim.c',
  'welcome.c',
)
