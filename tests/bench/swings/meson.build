benchmarks += executable(
  'swings',
  'main.c',
  '../../support/duel.c',
  '../../support/relay.c',
  dependencies: [client, server],
)
