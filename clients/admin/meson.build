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

# The program is declared at the top, with jansson. Others that use jansson link only what they need.
jansson = declare_dependency(dependencies: [jansson, libedit])
