admin_sources = files(
  'main.c',
  'print.c',
)
