unit_sources += files(
  'allocation.c',
  'inbox.c',
  'journal.c',
  'matchmaker.c',
  'replication.c',
  'ticket.c',
)
