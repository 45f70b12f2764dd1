-- A token is 256 random bits, so a plain hash is enough to keep it from whoever reads this file.
CREATE TABLE tokens (
    hash BLOB PRIMARY KEY,
    account_id INTEGER NOT NULL,
    created_at TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE INDEX tokens_by_account ON tokens (account_id);
