benchmarks += executable('big-room', 'main.c', dependencies: server)
