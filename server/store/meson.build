server_sources += files(
  'accounts.c',
  'columns.c',
  'data_folder.c',
  'database.c',
  'match_format.c',
  'matches.c',
  'recordings.c',
  'saved_rooms.c',
  'store.c',
  'stored_packs.c',
)
