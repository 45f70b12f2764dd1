server_sources += files(
  'alarm.c',
  'broadcast.c',
  'inbox.c',
  'picks.c',
  'replicator.c',
  'room.c',
  'rooms.c',
  'ticker.c',
  'ticket.c',
)
