server_sources += files(
  'connection.c',
  'keepalive.c',
  'net.c',
  'proxies.c',
  'socket.c',
  'sources.c',
  'web.c',
)
