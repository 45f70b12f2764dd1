limits_sources = files(
  '../e2e/accounts/players.c',
  '../e2e/console/staff.c',
  '../e2e/replays/films.c',
  '../e2e/rooms/matches.c',
  '../e2e/support/database.c',
  '../e2e/support/peer.c',
  '../e2e/support/process.c',
  '../e2e/support/sandbox.c',
  '../e2e/support/server.c',
  '../e2e/support/values.c',
  'client.c',
  'connections.c',
  'console.c',
  'loop.c',
  'queues.c',
  'rooms.c',
  'support/clock.c',
  'support/rig.c',
  'support/workers.c',
)

# Each has a WRAP.
wrapped = ['poll', 'rp_page_find', 'rp_projector_show', 'rp_worker_start']

test(
  'limits',
  run_criterion,
  args: executable(
    'limits',
    limits_sources,
    c_args: e2e_defines,
    link_args: '-Wl,--wrap=' + ',--wrap='.join(wrapped),
    dependencies: [client, criterion, server],
    override_options: 'optimization=0',
  ),
  env: test_environment,
  suite: 'limits',
  timeout: 300,
)
