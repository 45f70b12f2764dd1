-- The live server, as a query sees it. Each query gets these afresh, filled by the rows that the
-- nodes send: a row is a map, whose keys are the names of columns.

CREATE TEMP TABLE live_nodes (
    node TEXT,
    state TEXT,
    health TEXT,
    version TEXT,
    address TEXT,
    pack TEXT,
    pack_hash TEXT,
    uptime_s INTEGER,
    connections INTEGER,
    players INTEGER,
    players_away INTEGER,
    rooms INTEGER,
    matches_finished INTEGER,
    cpu_percent INTEGER,
    tick_mean_ms REAL,
    tick_worst_ms REAL,
    ticks_dropped INTEGER,
    bytes_in_per_s INTEGER,
    bytes_out_per_s INTEGER,
    store_backlog INTEGER,
    memory_mib REAL
);

CREATE TEMP TABLE live_rooms (
    id INTEGER,
    node TEXT,
    mode TEXT,
    rules TEXT,
    stage TEXT,
    players INTEGER,
    max_players INTEGER,
    away INTEGER,
    ai_players INTEGER,
    spectators INTEGER,
    is_private INTEGER,
    is_ranked INTEGER,
    tick INTEGER,
    age_s INTEGER,
    pack_hash TEXT,
    events_per_s INTEGER,
    bytes_per_s INTEGER,
    lagging INTEGER,
    saves_waiting INTEGER
);

CREATE TEMP TABLE live_players (
    account_id INTEGER,
    name TEXT,
    room_id INTEGER,
    node TEXT,
    seat INTEGER,
    is_away INTEGER,
    uses INTEGER,
    hits INTEGER,
    damage INTEGER,
    kills INTEGER,
    refusals INTEGER,
    round_trip_ms INTEGER,
    rewind_ms INTEGER,
    overclaimed_percent INTEGER
);

CREATE TEMP TABLE live_sessions (
    account_id INTEGER,
    name TEXT,
    room_id INTEGER,
    node TEXT,
    is_spectator INTEGER,
    address TEXT,
    age_s INTEGER,
    requests INTEGER,
    refusals INTEGER,
    rate_limited INTEGER,
    last_refusal TEXT
);

CREATE TEMP TABLE live_entities (
    room_id INTEGER,
    node TEXT,
    id INTEGER,
    kind TEXT,
    account_id INTEGER,
    type TEXT AS (json_extract(fields, '$.type')),
    x REAL AS (json_extract(fields, '$.x')),
    y REAL AS (json_extract(fields, '$.y')),
    z REAL AS (json_extract(fields, '$.z')),
    health INTEGER AS (coalesce(json_extract(fields, '$.health'), json_extract(fields, '$.hp'))),
    fields TEXT
);
