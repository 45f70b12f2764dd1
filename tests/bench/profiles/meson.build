benchmarks += executable('profiles', 'main.c', 'population.c', dependencies: [client, server])
