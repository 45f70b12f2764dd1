# Each database's migrations, in order. A released one is never edited.
migration_files = files(
  'riposte/001_runs.sql',
  'riposte/002_accounts.sql',
  'riposte/003_matches.sql',
  'riposte/004_progress.sql',
  'riposte/005_replays.sql',
  'riposte/006_console.sql',
  'riposte/007_characters.sql',
  'rooms/001_rooms.sql',
  'rooms/002_replays.sql',
  'rooms/003_mutes.sql',
  'secrets/001_tokens.sql',
)

migrations = custom_target(
  input: migration_files,
  output: 'migrations.c',
  command: [embed, 'rp_migration_files', 'schema', '@INPUT@'],
  capture: true,
)
