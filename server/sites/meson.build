server_sources += files(
  'notices.c',
  'orders.c',
  'revocation.c',
  'sites.c',
)
