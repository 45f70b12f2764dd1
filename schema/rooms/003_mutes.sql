-- The accounts that may not chat, as the console's notices have told.
CREATE TABLE mutes (
    account INTEGER PRIMARY KEY,
    until INTEGER NOT NULL,
    reason TEXT NOT NULL
) STRICT;
