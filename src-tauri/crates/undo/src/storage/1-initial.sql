-- Format 1 of undo.db. Its times are ticks of the logical clock (clock.rs).

-- The blobs: the contents of files, and trees as JSON (snapshots/tree.rs), each once and deflated.
CREATE TABLE objects (
    id    BLOB NOT NULL UNIQUE,        -- SHA-256 of the plain bytes
    bytes BLOB NOT NULL
) STRICT;

-- The latest snapshot of each project folder.
CREATE TABLE heads (
    root    TEXT PRIMARY KEY,
    tree    BLOB NOT NULL,
    used_at INTEGER NOT NULL
) STRICT;

-- Turns, and the undos and reverts that took them back. The body is a `RecordBody` (format.rs).
CREATE TABLE records (
    id       INTEGER PRIMARY KEY,      -- when it was made
    thread   TEXT,
    root     TEXT NOT NULL,
    kind     TEXT NOT NULL,            -- JSON: RecordKind
    position INTEGER,                  -- of a turn's message in its transcript
    before   BLOB,                     -- a running turn's first snapshot
    began    INTEGER NOT NULL,
    ended    INTEGER,                  -- NULL while a turn runs, or an undo is being written
    standing INTEGER NOT NULL DEFAULT 0,    -- how many of its changes are not undone
    undone   INTEGER NOT NULL DEFAULT 0,
    reverses TEXT NOT NULL DEFAULT '[]',    -- JSON: Vec<RecordId>
    note     TEXT,                     -- for the agent, until its thread has it
    body     TEXT NOT NULL DEFAULT '{}'     -- JSON: Body
) STRICT;

CREATE INDEX records_by_thread ON records (thread);
CREATE INDEX records_by_end ON records (ended);

-- What was seen at a path while a turn ran. The body is a `FileObservation` (format.rs).
CREATE TABLE sightings (
    root TEXT NOT NULL,
    at   INTEGER NOT NULL,
    body TEXT NOT NULL                 -- JSON: Sighting
) STRICT;
