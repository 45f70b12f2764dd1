fixtures = files(
  '../support/arena.c',
  '../support/busy.c',
  '../support/busy_arena.c',
  '../support/events.c',
  '../support/expect.c',
  '../support/hex.c',
  '../support/packs.c',
)

arena_tests = files(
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

unit_tests = executable(
  'unit',
  fixtures,
  arena_tests,
  c_args: test_data,
  dependencies: [criterion, client, server],
  # The tests themselves compile several times faster unoptimised, and do little of the work.
  override_options: 'optimization=0',
)

test('unit', run_criterion, args: unit_tests, suite: 'unit', env: test_environment, timeout: 300)
