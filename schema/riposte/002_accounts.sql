-- Any table with an `account_id` column is part of an account's export, and loses its rows when
-- the account is deleted. Give it an index that begins with that column.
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

CREATE UNIQUE INDEX accounts_by_name ON accounts (name_key) WHERE name_key IS NOT NULL;

-- Who an account is to a game's own backend: the `iss` and `sub` of its JWTs.
CREATE TABLE identities (
    issuer TEXT NOT NULL,
    subject TEXT NOT NULL,
    account_id INTEGER NOT NULL,
    PRIMARY KEY (issuer, subject)
) STRICT, WITHOUT ROWID;

CREATE INDEX identities_by_account ON identities (account_id);

-- Deleted accounts that may still have rows in secrets.db, which commits separately.
CREATE TABLE unfinished_deletions (
    id INTEGER PRIMARY KEY
) STRICT;
