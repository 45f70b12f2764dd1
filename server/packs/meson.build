# In order of name, like a pack on disk.
built_in = {
  'blocks': files(
    'blocks/levels.yaml',
    'blocks/pack.yaml',
    'blocks/scenarios/pit.yaml',
  ),
  'dungeon': files(
    'dungeon/arena.yaml',
    'dungeon/battle.yaml',
    'dungeon/campaign.yaml',
    'dungeon/characters.yaml',
    'dungeon/maps.yaml',
    'dungeon/pack.yaml',
    'dungeon/scenarios/gatehouse.yaml',
    'dungeon/scenarios/king-balance.yaml',
  ),
  'starter': files(
    'starter/battle_fighters.yaml',
    'starter/battle_skills.yaml',
    'starter/bodies.yaml',
    'starter/maps.yaml',
    'starter/pack.yaml',
    'starter/progress.yaml',
    'starter/puzzle_levels.yaml',
    'starter/puzzle_pieces.yaml',
    'starter/puzzle_rules.yaml',
    'starter/rules.yaml',
    'starter/skirmish.yaml',
    'starter/weapons.yaml',
  ),
}
starter_scenarios = files(
  'starter/scenarios/arena-balance.yaml',
  'starter/scenarios/arena-damage.yaml',
  'starter/scenarios/arena-sweep.yaml',
  'starter/scenarios/battle-amount.yaml',
  'starter/scenarios/battle-balance.yaml',
  'starter/scenarios/battle-order.yaml',
  'starter/scenarios/battle-reflect-all-land.yaml',
  'starter/scenarios/battle-reflect-all-miss.yaml',
  'starter/scenarios/battle-reflect-one-misses.yaml',
  'starter/scenarios/puzzle-coop.yaml',
  'starter/scenarios/puzzle-solver.yaml',
  'starter/scenarios/puzzle-undo.yaml',
)

game_sources += custom_target(
  input: built_in['starter'],
  output: 'starter.c',
  command: [embed, 'rp_starter_files', 'starter', '@INPUT@'],
  capture: true,
)
server_sources += custom_target(
  input: starter_scenarios,
  output: 'scenarios.c',
  command: [embed, 'rp_starter_scenarios', 'starter', '@INPUT@'],
  capture: true,
)
foreach example : ['blocks', 'dungeon']
  server_sources += custom_target(
    input: built_in[example],
    output: example + '.c',
    command: [embed, 'rp_' + example + '_files', example, '@INPUT@'],
    capture: true,
  )
endforeach
