unit_sources += files(
  'allocation.c',
  'bounds.c',
  'inbox.c',
  'journal.c',
  'matchmaker.c',
  'replication.c',
  'ticket.c',
)
