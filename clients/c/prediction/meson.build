client_sources += files(
  'glide.c',
  'layout.c',
  'prediction.c',
  'rulebook.c',
  'self.c',
  'timeline.c',
)
