benchmarks += executable('floods', 'main.c', dependencies: client)
