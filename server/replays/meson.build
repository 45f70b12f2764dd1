server_sources += files(
  'playback.c',
  'projector.c',
  'pruning.c',
  'reel.c',
  'retention.c',
  'verifier.c',
)
