client_sources += files(
  'layout.c',
  'prediction.c',
  'rulebook.c',
  'self.c',
  'timeline.c',
)
