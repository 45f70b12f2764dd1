bot_sources = files(
  'arena.c',
  'arena_lore.c',
  'battle.c',
  'bot.c',
  'main.c',
  'puzzle.c',
  'report.c',
  'swarm.c',
)
