benchmarks += executable('hub', 'main.c', dependencies: client)
