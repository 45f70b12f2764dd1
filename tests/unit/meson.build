fixtures = files(
  '../support/arena.c',
  '../support/audience.c',
  '../support/busy.c',
  '../support/busy_arena.c',
  '../support/decode.c',
  '../support/events.c',
  '../support/expect.c',
  '../support/hex.c',
  '../support/packs.c',
)

arena_tests = files(
  'arena/ai_players.c',
  'arena/attack.c',
  'arena/damage.c',
  'arena/knockback.c',
  'arena/matches.c',
  'arena/movement.c',
  'arena/npcs.c',
  'arena/pickups.c',
  'arena/projectiles.c',
  'arena/properties.c',
  'arena/saves.c',
  'arena/sides.c',
  'arena/sweep.c',
  'arena/views.c',
)

base_tests = files(
  'base/containers.c',
  'base/text.c',
)

client_tests = files(
  'client/pacer.c',
)

content_tests = files(
  'content/faults.c',
  'content/limits.c',
  'content/pasted.c',
  'content/publishing.c',
  'content/starter.c',
)

proto_tests = files(
  'proto/guard.c',
  'proto/requests.c',
  'proto/transports.c',
  'proto/wire.c',
)

room_tests = files(
  'room/allocation.c',
  'room/inbox.c',
  'room/replication.c',
  'room/ticket.c',
)

sim_tests = files(
  'sim/statistics.c',
)

unit_tests = executable(
  'unit',
  fixtures,
  arena_tests,
  base_tests,
  client_tests,
  content_tests,
  proto_tests,
  room_tests,
  sim_tests,
  c_args: test_data,
  # So that room/allocation.c can count.
  link_args: '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc',
  dependencies: [criterion, client, server],
  # The tests themselves compile several times faster unoptimised, and do little of the work.
  override_options: 'optimization=0',
)

test('unit', run_criterion, args: unit_tests, suite: 'unit', env: test_environment, timeout: 300)
