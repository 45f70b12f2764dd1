server_sources += files(
  '../lobby/watching.c',
  '../room/recorder.c',
  'erasure.c',
  'playback.c',
  'projector.c',
  'pruning.c',
  'reel.c',
  'retention.c',
  'verifier.c',
)
