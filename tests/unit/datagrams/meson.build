unit_sources += files(
  'bad_links.c',
  'channel.c',
  'far_room.c',
  'glide.c',
  'interest.c',
  'proving.c',
  'rosters.c',
  'survey.c',
)
