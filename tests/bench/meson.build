executable('arena-step', 'arena_step.c', dependencies: server)
