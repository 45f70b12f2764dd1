-- Recordings. Their frames are described in server/store/recordings.h.

-- What gives frames their meaning: a mode's schema and a pack's public part, as they were.
CREATE TABLE legends (
    id INTEGER PRIMARY KEY,
    pack BLOB NOT NULL,
    public_hash BLOB NOT NULL,
    schema BLOB NOT NULL,
    public_part BLOB NOT NULL -- zstd
) STRICT;

CREATE INDEX legends_by_public_hash ON legends (public_hash);

-- A few seconds or turns of a match, beginning with a roster and a snapshot.
CREATE TABLE chapters (
    id INTEGER PRIMARY KEY,
    room_id INTEGER NOT NULL,
    legend INTEGER NOT NULL,
    first_tick INTEGER NOT NULL,
    last_tick INTEGER NOT NULL,
    starts_at_ms INTEGER NOT NULL,
    ends_at_ms INTEGER NOT NULL,
    written_at INTEGER NOT NULL,
    frames BLOB NOT NULL -- zstd
) STRICT;

CREATE INDEX chapters_in_order ON chapters (room_id, first_tick);

-- Turn matches' unfinished chapters, a row for each commit. Only a crash makes them needed. With no
-- index, all the rows of a commit share a page, and are later swept away together.
CREATE TABLE loose_frames (
    id INTEGER PRIMARY KEY,
    room_id INTEGER NOT NULL,
    page INTEGER NOT NULL, -- of the journal
    legend INTEGER,        -- in a chapter's first
    -- Of the chapter so far.
    first_tick INTEGER NOT NULL,
    last_tick INTEGER NOT NULL,
    ms INTEGER NOT NULL,
    frames BLOB NOT NULL
) STRICT;

-- Deleted accounts, which no replay may show.
CREATE TABLE erased_accounts (
    id INTEGER PRIMARY KEY
) STRICT;
