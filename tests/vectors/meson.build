vector_tests = executable(
  'vectors', 'msgpack.c', 'noise.c', 'sweeps.c', 'vectors.c', '../support/hex.c',
  dependencies: [criterion, jansson, proto],
)

test(
  'vectors', find_program('run.sh'),
  args: [run_criterion.full_path(), vector_tests],
  suite: 'vectors',
  env: test_environment,
  timeout: 120,
)
