PRAGMA auto_vacuum = 0;
PRAGMA user_version = 7;
BEGIN;
CREATE TABLE nodes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    identity BLOB NOT NULL UNIQUE,
    name TEXT NOT NULL,
    last_notice INTEGER NOT NULL
) STRICT;
CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    started_at TEXT NOT NULL,
    version TEXT NOT NULL,
    node_id INTEGER NOT NULL REFERENCES nodes (id)
) STRICT;
CREATE TABLE notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    created_at TEXT NOT NULL,
    message BLOB NOT NULL
) STRICT;
CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    -- What all spellings of the name have in common. Null if the server made the name up.
    name_key TEXT,
    is_guest INTEGER NOT NULL,
    costume TEXT NOT NULL DEFAULT '',
    created_at TEXT NOT NULL,
    last_login_at TEXT NOT NULL
) STRICT;
CREATE TABLE identities (
    issuer TEXT NOT NULL,
    subject TEXT NOT NULL,
    account_id INTEGER NOT NULL,
    PRIMARY KEY (issuer, subject)
) STRICT, WITHOUT ROWID;
CREATE TABLE unfinished_deletions (
    id INTEGER PRIMARY KEY
) STRICT;
CREATE TABLE matches (
    id INTEGER PRIMARY KEY,
    mode TEXT NOT NULL,
    rules TEXT NOT NULL,
    map TEXT,
    started_at TEXT NOT NULL,
    ended_at TEXT NOT NULL,
    ticks INTEGER NOT NULL,
    players INTEGER NOT NULL,
    ending TEXT NOT NULL,
    winning_side INTEGER,
    top_score INTEGER NOT NULL,
    is_practice INTEGER NOT NULL,
    is_ranked INTEGER NOT NULL,
    -- These three are set for a level that was solved.
    difficulty TEXT,
    moves INTEGER,
    undos INTEGER,
    mode_version INTEGER NOT NULL,
    pack TEXT NOT NULL
, is_recorded INTEGER NOT NULL DEFAULT 0, sequence INTEGER) STRICT;
CREATE TABLE match_players (
    match_id INTEGER NOT NULL REFERENCES matches (id),
    account_id INTEGER NOT NULL,
    ended_at TEXT NOT NULL, -- the match's, for the index
    side INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    left_early INTEGER NOT NULL,
    score INTEGER NOT NULL,
    kills INTEGER NOT NULL,
    deaths INTEGER NOT NULL,
    damage_dealt INTEGER NOT NULL,
    damage_taken INTEGER NOT NULL,
    longest_combo INTEGER NOT NULL,
    criticals INTEGER NOT NULL,
    reflections INTEGER NOT NULL,
    rating_before REAL,
    rating_after REAL, goods_forfeited INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (match_id, account_id)
) STRICT, WITHOUT ROWID;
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
CREATE TABLE rank_counts (
    board TEXT NOT NULL,
    shift INTEGER NOT NULL,
    bucket INTEGER NOT NULL, -- sort_key >> shift
    players INTEGER NOT NULL,
    PRIMARY KEY (board, shift, bucket)
) STRICT, WITHOUT ROWID;
CREATE TABLE rank_tiers (shift INTEGER PRIMARY KEY, parent_shift INTEGER NOT NULL) STRICT;
CREATE TABLE roles (
    account_id INTEGER PRIMARY KEY,
    role TEXT NOT NULL CHECK (role IN ('read-only', 'moderator', 'owner'))
) STRICT;
CREATE TABLE bans (
    account_id INTEGER PRIMARY KEY,
    reason TEXT NOT NULL,
    created_at TEXT NOT NULL,
    expires_at TEXT
) STRICT;
CREATE TABLE address_bans (
    address TEXT PRIMARY KEY,
    -- The range, as IPv6.
    lowest BLOB NOT NULL,
    highest BLOB NOT NULL,
    reason TEXT NOT NULL,
    created_at TEXT NOT NULL,
    expires_at TEXT
) STRICT;
CREATE TABLE mutes (
    account_id INTEGER PRIMARY KEY,
    reason TEXT NOT NULL,
    created_at TEXT NOT NULL,
    expires_at TEXT,
    notice_id INTEGER NOT NULL
) STRICT;
CREATE TABLE audit (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at TEXT NOT NULL,
    actor_id INTEGER, -- null on the admin socket
    command TEXT NOT NULL,
    target_id INTEGER, -- an account
    detail TEXT NOT NULL,
    failure TEXT
) STRICT;
CREATE TABLE match_usage (
    account_id INTEGER NOT NULL,
    match_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    thing TEXT NOT NULL,
    uses INTEGER NOT NULL,
    hits INTEGER NOT NULL,
    damage INTEGER NOT NULL,
    kills INTEGER NOT NULL,
    PRIMARY KEY (account_id, match_id, kind, thing)
) STRICT, WITHOUT ROWID;
CREATE TABLE match_conduct (
    account_id INTEGER NOT NULL,
    match_id INTEGER NOT NULL,
    refusals INTEGER NOT NULL,
    rewind_ms INTEGER,
    overclaimed_percent INTEGER,
    PRIMARY KEY (account_id, match_id)
) STRICT, WITHOUT ROWID;
CREATE TABLE possessions (
    account_id INTEGER NOT NULL,
    goods TEXT NOT NULL,
    count INTEGER NOT NULL CHECK (count >= 0),
    is_equipped INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (account_id, goods)
) STRICT, WITHOUT ROWID;
CREATE TABLE purchases (
    account_id INTEGER PRIMARY KEY,
    number INTEGER NOT NULL,
    offer TEXT NOT NULL,
    count INTEGER NOT NULL
) STRICT;
CREATE TABLE gifts (
    key TEXT PRIMARY KEY,
    account_id INTEGER NOT NULL,
    goods TEXT NOT NULL,
    count INTEGER NOT NULL,
    given_at TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TABLE match_goods (
    account_id INTEGER NOT NULL,
    match_id INTEGER NOT NULL,
    goods TEXT NOT NULL,
    change INTEGER NOT NULL,
    PRIMARY KEY (account_id, match_id, goods)
) STRICT, WITHOUT ROWID;
INSERT INTO accounts VALUES (1, 'Guest 1', NULL, 1, '', '2026-12-25 14:40:27', '2026-12-25 14:40:27');
INSERT INTO accounts VALUES (2, 'Guest 2', NULL, 1, '', '2026-12-25 14:40:27', '2026-12-25 14:40:27');
INSERT INTO accounts VALUES (3, 'Guest 3', NULL, 1, '', '2026-12-25 14:40:27', '2026-12-25 14:40:27');
INSERT INTO accounts VALUES (4, 'Guest 4', NULL, 1, '', '2026-12-25 14:40:27', '2026-12-25 14:40:27');
INSERT INTO accounts VALUES (5, 'Guest 5', NULL, 1, '', '2026-12-25 14:40:27', '2026-12-25 14:40:27');
INSERT INTO accounts VALUES (6, 'Guest 6', NULL, 1, '', '2026-12-25 14:40:27', '2026-12-25 14:40:27');
INSERT INTO accounts VALUES (7, 'Guest 7', NULL, 1, '', '2026-12-25 14:40:27', '2026-12-25 14:40:27');
INSERT INTO accounts VALUES (8, 'Guest 8', NULL, 1, '', '2026-12-25 14:40:27', '2026-12-25 14:40:27');
INSERT INTO accounts VALUES (9, 'Guest 9', NULL, 1, '', '2026-12-25 14:40:27', '2026-12-25 14:40:27');
INSERT INTO accounts VALUES (10, 'Guest 10', NULL, 1, '', '2026-12-25 14:40:27', '2026-12-25 14:40:27');
INSERT INTO accounts VALUES (11, 'Guest 11', NULL, 1, '', '2026-12-25 14:40:27', '2026-12-25 14:40:27');
INSERT INTO match_goods VALUES (5, 1000000004, 'carrot', -1);
INSERT INTO match_goods VALUES (5, 1000000004, 'rosette', 1);
INSERT INTO match_players VALUES (1000000001, 1, '2026-12-25 14:40:27', 1, 'win', 0, 1, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0);
INSERT INTO match_players VALUES (1000000004, 5, '2026-12-25 14:40:27', 1, 'win', 0, 1, 1, 0, 30, 10, 1, 0, 0, NULL, NULL, 0);
INSERT INTO match_players VALUES (1000000007, 9, '2026-12-25 14:40:27', 1, 'none', 1, 0, 0, 1, 0, 30, 0, 0, 0, NULL, NULL, 0);
INSERT INTO match_usage VALUES (5, 1000000004, 'skill', 'kick', 3, 3, 30, 1);
INSERT INTO matches VALUES (1000000001, 'puzzle', 'solo', 'corridor', '2026-12-25 14:40:27', '2026-12-25 14:40:27', 4, 1, 'solved', 1, 1, 0, 0, 'normal', 4, 0, 1, '289835cdb721fc0e77516fbd8ede7c00b82c9e4ffad50652c4540a676b6f5914', 1, 1);
INSERT INTO matches VALUES (1000000004, 'battle', 'race', 'tortoises', '2026-12-25 14:40:27', '2026-12-25 14:40:27', 4, 1, 'knockout', 1, 1, 0, 0, NULL, NULL, NULL, 1, '289835cdb721fc0e77516fbd8ede7c00b82c9e4ffad50652c4540a676b6f5914', 1, 2);
INSERT INTO matches VALUES (1000000007, 'arena', 'scuffle', 'pit', '2026-12-25 14:40:27', '2026-12-25 14:40:27', 22, 1, 'empty', NULL, 0, 0, 0, NULL, NULL, NULL, 2, '289835cdb721fc0e77516fbd8ede7c00b82c9e4ffad50652c4540a676b6f5914', 1, 3);
INSERT INTO nodes VALUES (1, X'0000000000000000000000000000000000000000000000000000000000000000', '127.0.0.1:35233', 0);
INSERT INTO possessions VALUES (1, 'carrot', 5, 0);
INSERT INTO possessions VALUES (3, 'carrot', 5, 0);
INSERT INTO possessions VALUES (4, 'carrot', 5, 0);
INSERT INTO possessions VALUES (5, 'carrot', 4, 0);
INSERT INTO possessions VALUES (5, 'rosette', 1, 0);
INSERT INTO possessions VALUES (7, 'carrot', 5, 0);
INSERT INTO possessions VALUES (8, 'carrot', 5, 0);
INSERT INTO possessions VALUES (9, 'carrot', 5, 0);
INSERT INTO possessions VALUES (11, 'carrot', 5, 0);
INSERT INTO rank_counts VALUES ('4cd3135d992104f0eac8675df8a07b7d/normal/1', 0, 524288, 1);
INSERT INTO rank_counts VALUES ('4cd3135d992104f0eac8675df8a07b7d/normal/1', 8, 2048, 1);
INSERT INTO rank_counts VALUES ('4cd3135d992104f0eac8675df8a07b7d/normal/1', 16, 8, 1);
INSERT INTO rank_counts VALUES ('4cd3135d992104f0eac8675df8a07b7d/normal/1', 24, 0, 1);
INSERT INTO rank_tiers VALUES (0, 8);
INSERT INTO rank_tiers VALUES (8, 16);
INSERT INTO rank_tiers VALUES (16, 24);
INSERT INTO rank_tiers VALUES (24, 63);
INSERT INTO records VALUES (1, '4cd3135d992104f0eac8675df8a07b7d', 'normal', 1, 'corridor', 4, 0, 1000000001, '2026-12-25 14:40:27', X'52525252');
INSERT INTO runs VALUES (1, '2026-12-25 14:40:27', '0.1.0', 1);
INSERT INTO stats VALUES (1, 'puzzle', 1, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 4, 0);
INSERT INTO stats VALUES (5, 'battle', 1, 1, 0, 0, 0, 1, 1, 0, 30, 10, 1, 0, 0, 0, 0, 0);
INSERT INTO stats VALUES (9, 'arena', 1, 0, 0, 0, 1, 0, 0, 1, 0, 30, 0, 0, 0, 0, 0, 0);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES ('notices', 0);
INSERT INTO sqlite_sequence VALUES ('nodes', 1);
INSERT INTO sqlite_sequence VALUES ('runs', 1);
INSERT INTO sqlite_sequence VALUES ('accounts', 11);
CREATE UNIQUE INDEX accounts_by_name ON accounts (name_key) WHERE name_key IS NOT NULL;
CREATE INDEX identities_by_account ON identities (account_id);
CREATE INDEX matches_by_end ON matches (ended_at);
CREATE INDEX match_players_by_account ON match_players (account_id, ended_at, match_id);
CREATE INDEX ratings_by_rank ON ratings (board, sort_key, set_at, account_id);
CREATE INDEX records_by_level ON records (account_id, level, difficulty, hunters);
CREATE INDEX records_by_rank ON records (board, sort_key, set_at, account_id);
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
CREATE INDEX address_bans_by_range ON address_bans (highest, lowest);
CREATE TRIGGER node_added AFTER INSERT ON nodes BEGIN
    INSERT INTO notices (created_at, message)
        SELECT datetime(), message FROM mutes JOIN notices ON notices.id = notice_id
        WHERE expires_at IS NULL OR expires_at > datetime();
END;
CREATE INDEX audit_by_target ON audit (target_id) WHERE target_id IS NOT NULL;
CREATE VIEW win_rates AS
SELECT rules, kind, thing, count(*) AS players,
    round(total(share * (outcome = 'win')) / total(share), 3) AS win_rate,
    sum(uses) AS uses,
    round(total(hits) / sum(uses), 3) AS hits_per_use,
    round(total(damage) / sum(uses), 1) AS damage_per_use,
    sum(kills) AS kills
FROM (
    SELECT rules, outcome, used.*,
        1.0 * uses / sum(uses) OVER (PARTITION BY account_id, match_id, kind) AS share
    FROM match_usage AS used
    JOIN match_players USING (account_id, match_id)
    JOIN matches ON matches.id = match_id
    WHERE outcome != 'none' AND NOT is_practice
)
GROUP BY rules, kind, thing
ORDER BY rules, kind, win_rate DESC;
CREATE VIEW weapon_win_rates AS
SELECT rules, thing AS weapon, players, win_rate, uses, hits_per_use, damage_per_use, kills
FROM win_rates WHERE kind = 'weapon' ORDER BY rules, win_rate DESC;
CREATE VIEW skill_win_rates AS
SELECT rules, thing AS skill, players, win_rate, uses, hits_per_use, damage_per_use, kills
FROM win_rates WHERE kind = 'skill' ORDER BY rules, win_rate DESC;
CREATE VIEW daily_players AS
SELECT date(ended_at) AS day,
    count(DISTINCT account_id) AS players,
    count(DISTINCT iif(date(created_at) = date(ended_at), account_id, NULL)) AS new_players,
    count(DISTINCT match_id) AS matches
FROM match_players JOIN accounts ON accounts.id = account_id
GROUP BY day
ORDER BY day DESC;
CREATE VIEW puzzle_give_ups AS
SELECT rules, map AS level, count(*) AS attempts,
    sum(ending = 'solved') AS solved,
    sum(is_given_up) AS given_up,
    round(avg(is_given_up), 3) AS give_up_rate,
    round(avg(iif(is_given_up, ticks, NULL)), 1) AS rounds_before_giving_up
FROM (SELECT *, ending IN ('gave_up', 'empty', 'forfeit') AS is_given_up FROM matches)
WHERE mode = 'puzzle' AND map IS NOT NULL
GROUP BY rules, map
ORDER BY give_up_rate DESC, attempts DESC;
CREATE INDEX gifts_by_account ON gifts (account_id);
CREATE UNIQUE INDEX matches_by_sequence ON matches (sequence);
CREATE INDEX possessions_by_goods ON possessions (goods) WHERE count > 0;
CREATE INDEX achievements_by_id ON achievements (achievement);
CREATE INDEX accounts_by_costume ON accounts (costume) WHERE costume > '';
CREATE INDEX records_by_level_id ON records (level);
COMMIT;
