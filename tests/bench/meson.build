executable('arena-step', 'arena_step.c', dependencies: server)
executable('battle', 'battle.c', dependencies: game)
