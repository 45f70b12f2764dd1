e2e_sources += files(
  '../../support/backend.c',
  'jwt.c',
  'passwords.c',
  'players.c',
  'privacy.c',
  'proxies.c',
  'tokens.c',
)
