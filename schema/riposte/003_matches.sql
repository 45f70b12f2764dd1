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
) STRICT;

CREATE INDEX matches_by_end ON matches (ended_at);

-- A seat that the AI played has an account_id below 0, and a deleted account one from 2^52 up.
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
    rating_after REAL,
    PRIMARY KEY (match_id, account_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX match_players_by_account ON match_players (account_id, ended_at, match_id);
