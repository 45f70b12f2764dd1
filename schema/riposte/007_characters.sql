-- What characters have, by the goods' ids in the pack. A row stays at 0, so that what a character
-- starts with is given only once.
CREATE TABLE possessions (
    account_id INTEGER NOT NULL,
    goods TEXT NOT NULL,
    count INTEGER NOT NULL CHECK (count >= 0),
    is_equipped INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (account_id, goods)
) STRICT, WITHOUT ROWID;

-- An account's latest purchase, by which a repeat of it is known.
CREATE TABLE purchases (
    account_id INTEGER PRIMARY KEY,
    number INTEGER NOT NULL,
    offer TEXT NOT NULL,
    count INTEGER NOT NULL
) STRICT;

-- What the console's `give` has done, under the caller's keys.
CREATE TABLE gifts (
    key TEXT PRIMARY KEY,
    account_id INTEGER NOT NULL,
    goods TEXT NOT NULL,
    count INTEGER NOT NULL,
    given_at TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE INDEX gifts_by_account ON gifts (account_id);

CREATE TABLE match_goods (
    account_id INTEGER NOT NULL,
    match_id INTEGER NOT NULL,
    goods TEXT NOT NULL,
    change INTEGER NOT NULL,
    PRIMARY KEY (account_id, match_id, goods)
) STRICT, WITHOUT ROWID;

-- The match counted on goods that another had changed meanwhile, so this player lost all that
-- it gave from then on.
ALTER TABLE match_players ADD COLUMN goods_forfeited INTEGER NOT NULL DEFAULT 0;

-- The order in which results were stored, which neither ids nor times give. It is the cursor of
-- the console's `results`.
ALTER TABLE matches ADD COLUMN sequence INTEGER;
UPDATE matches SET sequence = ordered.number
    FROM (SELECT id, row_number() OVER (ORDER BY ended_at, id) AS number FROM matches) AS ordered
    WHERE ordered.id = matches.id;
CREATE UNIQUE INDEX matches_by_sequence ON matches (sequence);

-- For finding the ids that progress refers to, when the pack changes.
CREATE INDEX possessions_by_goods ON possessions (goods) WHERE count > 0;
CREATE INDEX achievements_by_id ON achievements (achievement);
CREATE INDEX accounts_by_costume ON accounts (costume) WHERE costume > '';
CREATE INDEX records_by_level_id ON records (level);
