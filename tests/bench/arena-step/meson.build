benchmarks += executable('arena-step', 'main.c', dependencies: server)
