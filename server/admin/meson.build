server_sources += files(
  'admin.c',
  'query.c',
  'reloader.c',
  'table.c',
)
