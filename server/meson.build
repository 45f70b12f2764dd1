starter_files = files(
  'packs/starter/battle_fighters.yaml',
  'packs/starter/battle_skills.yaml',
  'packs/starter/bodies.yaml',
  'packs/starter/maps.yaml',
  'packs/starter/pack.yaml',
  'packs/starter/rules.yaml',
  'packs/starter/skirmish.yaml',
  'packs/starter/weapons.yaml',
)

starter = custom_target(
  input: starter_files,
  output: 'starter.c',
  command: [embed, 'rp_starter_files', 'starter', '@INPUT@'],
  capture: true,
)

scenario_files = files(
  'packs/starter/scenarios/arena-balance.yaml',
  'packs/starter/scenarios/arena-damage.yaml',
  'packs/starter/scenarios/arena-sweep.yaml',
  'packs/starter/scenarios/battle-amount.yaml',
  'packs/starter/scenarios/battle-balance.yaml',
  'packs/starter/scenarios/battle-order.yaml',
  'packs/starter/scenarios/battle-reflect-all-land.yaml',
  'packs/starter/scenarios/battle-reflect-all-miss.yaml',
  'packs/starter/scenarios/battle-reflect-one-misses.yaml',
)

scenarios = custom_target(
  input: scenario_files,
  output: 'scenarios.c',
  command: [embed, 'rp_starter_scenarios', 'starter', '@INPUT@'],
  capture: true,
)

game_sources = files(
  'game/arena/actions.c',
  'game/arena/ai_players.c',
  'game/arena/blows.c',
  'game/arena/bodies.c',
  'game/arena/grid.c',
  'game/arena/mode.c',
  'game/arena/movement.c',
  'game/arena/npcs.c',
  'game/arena/pickups.c',
  'game/arena/projectiles.c',
  'game/arena/referee.c',
  'game/arena/save.c',
  'game/arena/schema.c',
  'game/arena/seats.c',
  'game/arena/spawns.c',
  'game/arena/strikes.c',
  'game/arena/view.c',
  'game/battle/action.c',
  'game/battle/ai.c',
  'game/battle/choices.c',
  'game/battle/fighters.c',
  'game/battle/mode.c',
  'game/battle/order.c',
  'game/battle/resolve.c',
  'game/battle/save.c',
  'game/battle/schema.c',
  'game/battle/statuses.c',
  'game/battle/turns.c',
  'game/battle/view.c',
  'game/common/archive.c',
  'game/common/content.c',
  'game/common/damage.c',
  'game/common/mode.c',
  'game/common/random.c',
  'game/common/undo.c',
)

content_sources = files(
  'content/arena_fighters.c',
  'content/arena_maps.c',
  'content/arena_rules.c',
  'content/battle_fighters.c',
  'content/battle_rules.c',
  'content/battle_skills.c',
  'content/encoding.c',
  'content/faults.c',
  'content/folder.c',
  'content/json_schema.c',
  'content/loader.c',
  'content/meta.c',
  'content/pack.c',
  'content/records.c',
  'content/scalars.c',
  'content/sections.c',
  'content/spelling.c',
  'content/tree.c',
)

sim_sources = files(
  'sim/arena.c',
  'sim/expectation.c',
  'sim/judge.c',
  'sim/labels.c',
  'sim/report_json.c',
  'sim/report_text.c',
  'sim/run.c',
  'sim/scenario.c',
  'sim/script.c',
  'sim/shown.c',
  'sim/statistics.c',
  'sim/wanted.c',
)

host_sources = files(
  'admin/admin.c',
  'admin/query.c',
  'admin/reloader.c',
  'admin/table.c',
  'commands/check.c',
  'commands/init.c',
  'commands/schema.c',
  'commands/serve.c',
  'commands/sim.c',
  'lobby/console.c',
  'lobby/finding.c',
  'lobby/login.c',
  'lobby/playing.c',
  'lobby/presence.c',
  'lobby/session.c',
  'net/connection.c',
  'net/net.c',
  'net/socket.c',
  'net/sources.c',
  'net/web.c',
  'room/alarm.c',
  'room/broadcast.c',
  'room/inbox.c',
  'room/picks.c',
  'room/replicator.c',
  'room/room.c',
  'room/rooms.c',
  'room/ticker.c',
  'room/ticket.c',
  'store/accounts.c',
  'store/data_folder.c',
  'store/database.c',
  'store/match_format.c',
  'store/matches.c',
  'store/store.c',
)

server_main = files('commands/main.c')

# The rules and their content need no network and no database, and can be built without them.
game_needs = [proto, jansson, utf8proc, yaml]
game = declare_dependency(
  link_with: static_library('game', game_sources, content_sources, starter, dependencies: game_needs),
  dependencies: game_needs,
)

server_needs = [game, libuv, sqlite, dependency('threads')]
server = declare_dependency(
  link_with: static_library(
    'server', sim_sources, host_sources, migrations, scenarios,
    dependencies: server_needs,
  ),
  dependencies: server_needs,
)
