server_sources += files(
  'accounts.c',
  'data_folder.c',
  'database.c',
  'match_format.c',
  'matches.c',
  'saved_rooms.c',
  'store.c',
)
