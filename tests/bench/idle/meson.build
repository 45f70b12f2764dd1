benchmarks += executable('idle', 'main.c', dependencies: client)
