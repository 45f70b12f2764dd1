-- What players have earned. Modes, rule sets, levels and achievements are named by their ids in the
-- pack, and a row outlives the entry that it names.

CREATE TABLE stats (
    account_id INTEGER NOT NULL,
    mode TEXT NOT NULL,
    matches INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    left_early INTEGER NOT NULL,
    score INTEGER NOT NULL,
    kills INTEGER NOT NULL,
    deaths INTEGER NOT NULL,
    damage_dealt INTEGER NOT NULL,
    damage_taken INTEGER NOT NULL,
    longest_combo INTEGER NOT NULL,
    criticals INTEGER NOT NULL,
    reflections INTEGER NOT NULL,
    levels_solved INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    undos INTEGER NOT NULL,
    PRIMARY KEY (account_id, mode)
) STRICT, WITHOUT ROWID;

CREATE TABLE achievements (
    account_id INTEGER NOT NULL,
    achievement TEXT NOT NULL,
    unlocked_at TEXT NOT NULL,
    match_id INTEGER, -- NULL unless a result unlocked it
    PRIMARY KEY (account_id, achievement)
) STRICT, WITHOUT ROWID;

CREATE TABLE settings (
    account_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    value BLOB NOT NULL, -- MessagePack
    PRIMARY KEY (account_id, name)
) STRICT;

-- Each row of the next two tables stands on a leaderboard, `board`, where a lower `sort_key` is
-- better and equal keys share a rank. Among equals, whoever got there first is listed first.

CREATE TABLE ratings (
    account_id INTEGER NOT NULL,
    rules TEXT NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL, -- as it was at set_at
    volatility REAL NOT NULL,
    matches INTEGER NOT NULL,
    set_at TEXT NOT NULL,
    board TEXT AS (rules),
    sort_key INTEGER AS (9999 - CAST(round(rating) AS INTEGER)),
    PRIMARY KEY (account_id, rules),
    CHECK (rating BETWEEN 0 AND 9999)
) STRICT;

CREATE INDEX ratings_by_rank ON ratings (board, sort_key, set_at, account_id);

CREATE TABLE records (
    account_id INTEGER NOT NULL,
    version TEXT NOT NULL, -- of the level; renaming a level does not change it
    difficulty TEXT NOT NULL,
    hunters INTEGER NOT NULL,
    level TEXT NOT NULL,
    moves INTEGER NOT NULL,
    undos INTEGER NOT NULL,
    match_id INTEGER NOT NULL,
    set_at TEXT NOT NULL,
    solution BLOB NOT NULL,
    board TEXT AS (version || '/' || difficulty || '/' || hunters),
    sort_key INTEGER AS (moves * 131072 + min(undos, 131071)),
    PRIMARY KEY (account_id, version, difficulty, hunters)
) STRICT;

CREATE INDEX records_by_level ON records (account_id, level, difficulty, hunters);
CREATE INDEX records_by_rank ON records (board, sort_key, set_at, account_id);

-- A rank is one more than the number of better keys, and counting those in the index would take as
-- long as the board is. So each key is also counted in a tree of buckets, 256 to a parent, and the
-- better keys are those in the earlier siblings of its own four buckets.
CREATE TABLE rank_counts (
    board TEXT NOT NULL,
    shift INTEGER NOT NULL,
    bucket INTEGER NOT NULL, -- sort_key >> shift
    players INTEGER NOT NULL,
    PRIMARY KEY (board, shift, bucket)
) STRICT, WITHOUT ROWID;

CREATE TABLE rank_tiers (shift INTEGER PRIMARY KEY, parent_shift INTEGER NOT NULL) STRICT;
INSERT INTO rank_tiers VALUES (0, 8), (8, 16), (16, 24), (24, 63);

-- Triggers keep the counts, so they stay right whoever deletes a row. Inserting into this view is
-- how they share one body.
CREATE VIEW rank_changes (board, sort_key, players) AS SELECT '', 0, 0 WHERE false;

CREATE TRIGGER rank_changed INSTEAD OF INSERT ON rank_changes BEGIN
    INSERT INTO rank_counts
        SELECT new.board, shift, new.sort_key >> shift, new.players FROM rank_tiers WHERE true
        ON CONFLICT DO UPDATE SET players = players + excluded.players;
END;

CREATE TRIGGER rank_emptied AFTER UPDATE ON rank_counts WHEN new.players = 0 BEGIN
    DELETE FROM rank_counts WHERE (board, shift, bucket) = (new.board, new.shift, new.bucket);
END;

CREATE TRIGGER rating_added AFTER INSERT ON ratings BEGIN
    INSERT INTO rank_changes VALUES (new.board, new.sort_key, 1);
END;

CREATE TRIGGER rating_changed AFTER UPDATE ON ratings BEGIN
    INSERT INTO rank_changes VALUES (new.board, new.sort_key, 1), (old.board, old.sort_key, -1);
END;

CREATE TRIGGER rating_deleted AFTER DELETE ON ratings BEGIN
    INSERT INTO rank_changes VALUES (old.board, old.sort_key, -1);
END;

CREATE TRIGGER record_added AFTER INSERT ON records BEGIN
    INSERT INTO rank_changes VALUES (new.board, new.sort_key, 1);
END;

CREATE TRIGGER record_changed AFTER UPDATE ON records BEGIN
    INSERT INTO rank_changes VALUES (new.board, new.sort_key, 1), (old.board, old.sort_key, -1);
END;

CREATE TRIGGER record_deleted AFTER DELETE ON records BEGIN
    INSERT INTO rank_changes VALUES (old.board, old.sort_key, -1);
END;
