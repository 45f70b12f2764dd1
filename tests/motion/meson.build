# The tests in clients/js run this, and replay what it prints.
executable('cases', 'cases.c', dependencies: game)
