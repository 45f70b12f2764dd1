fuzz_sources = files(
  '../../clients/admin/password.c',
  '../../clients/admin/print.c',
  '../../clients/admin/running.c',
  '../../clients/admin/server.c',
  'fuzz.c',
  'support/bus.c',
  'support/client.c',
  'support/compiling.c',
  'support/examples.c',
  'support/footage.c',
  'support/invent.c',
  'support/play.c',
  'support/pools.c',
  'support/queries.c',
  'support/script.c',
  'support/server.c',
  'support/system.c',
  'targets/checkpoints.c',
  'targets/cluster.c',
  'targets/console.c',
  'targets/datagrams.c',
  'targets/guard.c',
  'targets/lobby.c',
  'targets/mirror.c',
  'targets/packs.c',
  'targets/replies.c',
  'targets/scenarios.c',
  'targets/stream.c',
  'targets/tokens.c',
  'targets/web.c',
)

# Each has a WRAP.
wrapped = [
  'rp_bus_close',
  'rp_bus_listen',
  'rp_bus_new',
  'rp_bus_publish',
  'rp_bus_reply',
  'rp_bus_request',
  'rp_bus_start',
  'rp_bus_trouble',
  'rp_copy_request_write',
  'rp_link_connect',
  'rp_link_connect_again',
  'rp_link_poll',
  'rp_link_send',
  'rp_match_step',
  'rp_pack_load_amended',
  'rp_page_find',
  'rp_pool_alloc',
  'rp_pool_copy',
  'rp_pool_free',
  'rp_puzzle_solve',
  'rp_query_write',
  'rp_tree_parse',
  'rp_worker_start',
  'setitimer',
  'sqlite3_open_v2',
  'strcmp',
]

harness = declare_dependency(
  sources: fuzz_sources,
  compile_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  link_args: '-Wl,--wrap=' + ',--wrap='.join(wrapped),
  dependencies: [client, server],
)

if get_option('fuzzer')
  executable('fuzzer', 'engine/fuzzer.c', 'engine/mutate.c', link_args: '-fsanitize=fuzzer', dependencies: harness)
else
  replay = executable('replay', 'replay.c', dependencies: harness, override_options: 'optimization=0')
  test('fuzz', replay, suite: 'fuzz', env: test_environment, timeout: 300)
  # Never linked without libFuzzer, but listed so that the linter knows how they are compiled.
  static_library('engine', 'engine/fuzzer.c', 'engine/mutate.c', dependencies: server, build_by_default: false)
endif
