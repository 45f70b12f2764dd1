e2e_sources += files(
  'backup.c',
  'cluster.c',
  'history.c',
  'roles.c',
  'sanctions.c',
  'sql.c',
  'staff.c',
  'watching.c',
)

if libedit.found()
  e2e_sources += files('terminal.c')
endif
