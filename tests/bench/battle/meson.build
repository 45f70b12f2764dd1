benchmarks += executable('battle', 'main.c', dependencies: server)
