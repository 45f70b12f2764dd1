unit_sources += files(
  '../../support/backend.c',
  'hasher.c',
  'jwt.c',
  'names.c',
  'passwords.c',
  'proxies.c',
  'tasks.c',
  'throttle.c',
)
