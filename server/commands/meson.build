server_sources += files(
  'check.c',
  'init.c',
  'pars.c',
  'schema.c',
  'serve.c',
  'settings.c',
  'sim.c',
  'welcome.c',
)
