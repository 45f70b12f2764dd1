game_sources += files(
  'action.c',
  'ai.c',
  'choices.c',
  'fighters.c',
  'mode.c',
  'order.c',
  'resolve.c',
  'save.c',
  'schema.c',
  'statuses.c',
  'turns.c',
  'view.c',
)
