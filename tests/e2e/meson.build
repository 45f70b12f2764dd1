# Built as a game would build it: with the public header and the shared library, and nothing else.
example_program = executable(
  'example',
  '../../clients/c/example.c',
  include_directories: include_directories('../../clients/c'),
  link_with: client_library,
)

e2e_sources = files(
  'admin.c',
  'bad_input.c',
  'bots.c',
  'command_line.c',
  'connections.c',
  'designing.c',
  'library.c',
  'lobby.c',
  'playing.c',
  'prediction.c',
  'reload.c',
  'sim.c',
  'start_and_stop.c',
  'support/database.c',
  'support/library.c',
  'support/peer.c',
  'support/process.c',
  'support/sandbox.c',
  'support/server.c',
  'support/values.c',
  'web.c',
)

subdir('accounts')
subdir('battle')
subdir('characters')
subdir('cluster')
subdir('console')
subdir('datagrams')
subdir('finding')
subdir('guards')
subdir('progress')
subdir('puzzle')
subdir('replays')
subdir('rooms')

e2e_paths = {
  'ADMIN_PROGRAM': admin_program.full_path(),
  'BOT_PROGRAM': bot_program.full_path(),
  'EXAMPLE_PROGRAM': example_program.full_path(),
  'LIMITS_PAGE': meson.project_source_root() / 'docs/limits.md',
  'OPENSSL_PROGRAM': find_program('openssl').full_path(),
  # The system's own comes first, because that is where ./dev installs the validator.
  'PYTHON_PROGRAM': find_program('/usr/bin/python3', 'python3').full_path(),
  'SCHEMA_FOLDER': meson.project_source_root() / 'schema',
  'SERVER_PROGRAM': server_program.full_path(),
  'SMALL_PACK': meson.current_source_dir() / 'pack',
  'UNPACK_SCRIPT': meson.project_source_root() / 'tools/unpack.sh',
  'VALIDATE_SCRIPT': meson.project_source_root() / 'tests/support/validate.py',
}
e2e_defines = []
foreach name, path : e2e_paths
  e2e_defines += '-D@0@="@1@"'.format(name, path)
endforeach

test(
  'e2e',
  run_criterion,
  args: executable(
    'e2e',
    e2e_sources,
    c_args: e2e_defines,
    dependencies: [client, criterion, jansson, sqlite, dependency('threads')],
    override_options: 'optimization=0',
  ),
  depends: [admin_program, bot_program, example_program, server_program],
  env: test_environment,
  suite: 'e2e',
  timeout: 600,
)
