-- What it takes to bring a match back. Times are seconds since 1970.

-- The files of each pack that a stored match plays, so that it outlives a change to them.
CREATE TABLE packs (
    hash BLOB PRIMARY KEY,
    sources BLOB NOT NULL
) STRICT;

CREATE TABLE rooms (
    id INTEGER PRIMARY KEY,
    pack BLOB NOT NULL,
    mode TEXT NOT NULL,
    rules TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('live', 'suspended', 'over')),
    changed_at INTEGER NOT NULL,
    -- Until it is over.
    roll BLOB,
    -- How the lobby describes it. Retention clears this as it begins to delete the match.
    summary BLOB,
    -- While suspended.
    owner INTEGER,
    -- Once over. The result is pending until riposte.db is known to have it.
    result BLOB,
    is_pending INTEGER NOT NULL DEFAULT 0,
    -- The time by which retention goes. Null keeps it whole: it is suspended, or pending.
    kept_since INTEGER,
    -- Its journal lacks pages that came before its checkpoint or its end.
    is_trimmed INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX rooms_to_restore ON rooms (id) WHERE state = 'live';
CREATE INDEX rooms_by_owner ON rooms (owner, changed_at) WHERE owner IS NOT NULL;
CREATE INDEX rooms_with_pending_results ON rooms (id) WHERE is_pending;
CREATE INDEX rooms_by_age ON rooms (kept_since) WHERE kept_since IS NOT NULL;
CREATE INDEX rooms_by_pack ON rooms (pack);

-- A journal, in pages numbered from 1. Each is run again only under its own version of the mode.
CREATE TABLE journals (
    room_id INTEGER NOT NULL,
    page INTEGER NOT NULL,
    mode_version INTEGER NOT NULL,
    written_at INTEGER NOT NULL,
    checksum INTEGER NOT NULL,
    entries BLOB NOT NULL,
    UNIQUE (room_id, page)
) STRICT;

-- The latest saved state, which includes the journal up to and with that page.
CREATE TABLE checkpoints (
    room_id INTEGER PRIMARY KEY,
    page INTEGER NOT NULL,
    checksum INTEGER NOT NULL,
    state BLOB NOT NULL
) STRICT;

-- An account's resume secrets from before this time are void.
CREATE TABLE revocations (
    account_id INTEGER PRIMARY KEY,
    at_ms INTEGER NOT NULL
) STRICT;
