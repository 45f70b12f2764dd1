e2e_sources += files(
  'backup.c',
  'cluster.c',
  'history.c',
  'roles.c',
  'sanctions.c',
  'sql.c',
  'staff.c',
  'terminal.c',
  'watching.c',
)
