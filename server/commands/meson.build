server_sources += files(
  'check.c',
  'init.c',
  'pars.c',
  'schema.c',
  'serve.c',
  'sim.c',
)
