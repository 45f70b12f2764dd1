server_sources += files(
  'connection.c',
  'intake.c',
  'keepalive.c',
  'lane.c',
  'lanes.c',
  'net.c',
  'proxies.c',
  'socket.c',
  'sources.c',
  'udp.c',
  'web.c',
)
