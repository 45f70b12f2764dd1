server_sources += files(
  'connection.c',
  'net.c',
  'socket.c',
  'sources.c',
  'web.c',
)
