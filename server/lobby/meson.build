server_sources += files(
  'console.c',
  'finding.c',
  'gains.c',
  'login.c',
  'playing.c',
  'presence.c',
  'returning.c',
  'session.c',
)
