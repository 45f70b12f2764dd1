unit_sources += files(
  'allocation.c',
  'inbox.c',
  'replication.c',
  'ticket.c',
)
