sanitisers = get_option('b_sanitize')
deploy_paths = {
  'BUILD_FOLDER': meson.project_build_root(),
  # A client of a sanitised library must be sanitised too.
  'COMPILER': ' '.join(cc.cmd_array() + (sanitisers == 'none' ? [] : ['-fsanitize=' + sanitisers])),
  'SOURCE_FOLDER': meson.project_source_root(),
}
deploy_defines = e2e_defines
foreach name, value : deploy_paths
  deploy_defines += '-D@0@="@1@"'.format(name, value)
endforeach

deploy_sources = files(
  '../e2e/support/peer.c',
  '../e2e/support/process.c',
  '../e2e/support/sandbox.c',
  '../e2e/support/server.c',
  '../e2e/support/values.c',
  'configuration.c',
  'monitoring.c',
  'package.c',
  'proxies.c',
  'support.c',
  'tutorial.c',
)

test(
  'deploy',
  run_criterion,
  args: executable(
    'deploy',
    deploy_sources,
    c_args: deploy_defines,
    dependencies: [client, criterion, jansson],
    override_options: 'optimization=0',
  ),
  depends: [admin_program, bot_program, client_library, server_program],
  env: test_environment,
  suite: 'deploy',
  timeout: 300,
)
