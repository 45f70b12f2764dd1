unit_sources = files(
  '../support/arena.c',
  '../support/audience.c',
  '../support/busy.c',
  '../support/busy_arena.c',
  '../support/decode.c',
  '../support/duel.c',
  '../support/events.c',
  '../support/expect.c',
  '../support/hex.c',
  '../support/packs.c',
)

subdir('accounts')
subdir('arena')
subdir('base')
subdir('battle')
subdir('client')
subdir('cluster')
subdir('content')
subdir('datagrams')
subdir('extending')
subdir('generated')
subdir('progress')
subdir('proto')
subdir('puzzle')
subdir('replays')
subdir('room')
subdir('sim')
subdir('triggers')

unit_tests = executable(
  'unit',
  unit_sources,
  c_args: test_data,
  # So that room/allocation.c can count.
  link_args: '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc',
  dependencies: [criterion, client, server],
  # The tests themselves compile several times faster unoptimised, and do little of the work.
  override_options: 'optimization=0',
)

test('unit', run_criterion, args: unit_tests, suite: 'unit', env: test_environment, timeout: 300)
