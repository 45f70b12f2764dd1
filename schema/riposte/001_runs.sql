-- Times are UTC, as 'YYYY-MM-DD HH:MM:SS'.

-- The processes that have had rooms: a cluster's nodes, or with an identity of zeros, a server that
-- is one process.
CREATE TABLE nodes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    identity BLOB NOT NULL UNIQUE,
    name TEXT NOT NULL,
    last_notice INTEGER NOT NULL
) STRICT;

-- Each start of the server gives each node a run of match ids: the run's id times 10^9, plus a
-- serial number.
CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    started_at TEXT NOT NULL,
    version TEXT NOT NULL,
    node_id INTEGER NOT NULL REFERENCES nodes (id)
) STRICT;

-- What every node must be told, even one that is away: that an account is banned, for instance.
CREATE TABLE notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    created_at TEXT NOT NULL,
    message BLOB NOT NULL
) STRICT;
