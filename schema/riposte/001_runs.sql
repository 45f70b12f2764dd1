-- Times are UTC, as 'YYYY-MM-DD HH:MM:SS'.

-- One row for each start of a server. A match's id is its run's id times 10^9 plus a serial
-- number, so ids never repeat and making one never waits for the disk.
CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    started_at TEXT NOT NULL,
    version TEXT NOT NULL
) STRICT;
