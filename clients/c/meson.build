client_sources = files(
  'client.c',
  'known_keys.c',
  'link.c',
  'mirror.c',
  'pacer.c',
  'requests.c',
  'seat.c',
  'value.c',
)
