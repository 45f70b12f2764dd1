game_sources += files(
  '../game/common/rewards.c',
  '../game/common/stats.c',
)

server_sources += files(
  '../lobby/history.c',
  '../lobby/inquiry.c',
  '../lobby/leaderboards.c',
  '../lobby/level_list.c',
  '../lobby/preferences.c',
  '../lobby/profiles.c',
  '../lobby/wardrobe.c',
  'boards.c',
  'career.c',
  'contest.c',
  'glicko.c',
  'grants.c',
  'history.c',
  'levels.c',
  'news.c',
  'profile.c',
  'ratings.c',
  'records.c',
  'results.c',
  'settings.c',
)
