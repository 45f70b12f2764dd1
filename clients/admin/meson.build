libedit = dependency('libedit', include_type: 'system')

admin_sources = files(
  'completion.c',
  'editor.c',
  'main.c',
  'password.c',
  'print.c',
  'running.c',
  'server.c',
)
