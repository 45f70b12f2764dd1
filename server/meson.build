# Each folder adds its files to one of these.
game_sources = []
server_sources = [migrations]

subdir('accounts')
subdir('admin')
subdir('cluster')
subdir('commands')
subdir('content')
subdir('game/arena')
subdir('game/battle')
subdir('game/common')
subdir('game/puzzle')
subdir('hints')
subdir('lobby')
subdir('metrics')
subdir('net')
subdir('packs')
subdir('pages')
subdir('progress')
subdir('replays')
subdir('room')
subdir('sim')
subdir('sites')
subdir('store')

server_main = files('commands/main.c')

# The rules and their content need no network and no database, and can be built without them.
game_needs = [proto, jansson, utf8proc, yaml]
game = declare_dependency(
  link_with: static_library('game', game_sources, dependencies: game_needs),
  dependencies: game_needs,
)

server_needs = [game, libuv, nats, sqlite, zstd, dependency('threads')]
server = declare_dependency(
  link_with: static_library('server', server_sources, dependencies: server_needs),
  dependencies: server_needs,
)
