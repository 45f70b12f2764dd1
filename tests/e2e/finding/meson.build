e2e_sources += files(
  'chat.c',
  'queue.c',
  'rooms.c',
  'spectators.c',
)
