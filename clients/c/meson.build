client_sources = files(
  'client.c',
  'known_keys.c',
  'link.c',
  'mirror.c',
  'pacer.c',
  'play.c',
  'recovery.c',
  'requests.c',
  'retry.c',
  'seat.c',
  'value.c',
)
