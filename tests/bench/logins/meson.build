benchmarks += executable('logins', 'main.c', dependencies: client)
