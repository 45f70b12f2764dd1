bot_sources = files(
  'arena.c',
  'arena_lore.c',
  'battle.c',
  'bot.c',
  'brain.c',
  'main.c',
  'puzzle.c',
  'quest.c',
  'report.c',
  'swarm.c',
)
