-- A token is 256 random bits, so a plain hash is enough to keep it from whoever reads this file.
CREATE TABLE tokens (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    hash BLOB NOT NULL UNIQUE,
    account_id INTEGER NOT NULL,
    method TEXT NOT NULL, -- of the login that made it: guest, password or jwt
    created_at TEXT NOT NULL,
    used_at TEXT NOT NULL,
    expires_at TEXT NOT NULL
) STRICT;

CREATE INDEX tokens_by_account ON tokens (account_id);
CREATE INDEX tokens_by_expiry ON tokens (expires_at);

-- Argon2id, in the PHC string form, which holds the salt and the cost.
CREATE TABLE passwords (
    account_id INTEGER PRIMARY KEY,
    hash TEXT NOT NULL,
    -- Rises when the password changes, but not when the same one is hashed at a new cost.
    generation INTEGER NOT NULL
) STRICT;
