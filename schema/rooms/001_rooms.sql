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
    roll BLOB NOT NULL,
    -- While suspended: whose it is, and how to list it.
    owner INTEGER,
    summary BLOB,
    -- Once over. The result is pending until riposte.db is known to have it.
    result BLOB,
    is_pending INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX rooms_to_restore ON rooms (id) WHERE state = 'live';
CREATE INDEX rooms_by_owner ON rooms (owner, changed_at) WHERE owner IS NOT NULL;
CREATE INDEX rooms_with_pending_results ON rooms (id) WHERE is_pending;

-- A journal, in pages numbered from 1. Each is run again only under its own version of the mode.
CREATE TABLE journals (
    room_id INTEGER NOT NULL,
    page INTEGER NOT NULL,
    mode_version INTEGER NOT NULL,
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
