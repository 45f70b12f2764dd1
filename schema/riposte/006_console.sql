-- Who may use the console, what they have decided, and what they usually want to know.

CREATE TABLE roles (
    account_id INTEGER PRIMARY KEY,
    role TEXT NOT NULL CHECK (role IN ('read-only', 'moderator', 'owner'))
) STRICT;

-- In the next three, `expires_at` is null for ever. A row that has expired stays until it is
-- replaced or lifted.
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

CREATE INDEX address_bans_by_range ON address_bans (highest, lowest);

CREATE TABLE mutes (
    account_id INTEGER PRIMARY KEY,
    reason TEXT NOT NULL,
    created_at TEXT NOT NULL,
    expires_at TEXT,
    notice_id INTEGER NOT NULL
) STRICT;

-- A new node starts after the latest notice, so the mutes that still hold are given again.
CREATE TRIGGER node_added AFTER INSERT ON nodes BEGIN
    INSERT INTO notices (created_at, message)
        SELECT datetime(), message FROM mutes JOIN notices ON notices.id = notice_id
        WHERE expires_at IS NULL OR expires_at > datetime();
END;

-- Every change that the console has made. It names accounts by id alone, and outlives them.
CREATE TABLE audit (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at TEXT NOT NULL,
    actor_id INTEGER, -- null on the admin socket
    command TEXT NOT NULL,
    target_id INTEGER, -- an account
    detail TEXT NOT NULL,
    failure TEXT
) STRICT;

CREATE INDEX audit_by_target ON audit (target_id) WHERE target_id IS NOT NULL;

-- What a person did with a weapon, a skill or an item in one match.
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

-- Only of those who had a request refused, or claimed more lag than they were allowed.
CREATE TABLE match_conduct (
    account_id INTEGER NOT NULL,
    match_id INTEGER NOT NULL,
    refusals INTEGER NOT NULL,
    rewind_ms INTEGER,
    overclaimed_percent INTEGER,
    PRIMARY KEY (account_id, match_id)
) STRICT, WITHOUT ROWID;

-- A player's match is shared among the things of a kind by how often each was used, so that one
-- swing does not count for as much as a whole match of them.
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
