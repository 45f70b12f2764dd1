benchmarks += executable('puzzle', 'main.c', dependencies: game)
