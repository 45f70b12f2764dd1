-- Whether a replay was made. Retention may have deleted it since.
ALTER TABLE matches ADD COLUMN is_recorded INTEGER NOT NULL DEFAULT 0;

-- Deleted accounts that rooms.db, which commits separately, may not have heard of.
CREATE TABLE unannounced_deletions (
    id INTEGER PRIMARY KEY
) STRICT;
