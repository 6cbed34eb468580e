-- Times are milliseconds since 1970. A column marked JSON holds the Rust type named beside it.

CREATE TABLE projects (
    id        INTEGER PRIMARY KEY,
    path      TEXT NOT NULL UNIQUE,    -- with links resolved, spelled as files/path.rs says
    opened_at INTEGER NOT NULL
) STRICT;

CREATE TABLE threads (
    id         TEXT PRIMARY KEY,
    project_id INTEGER NOT NULL REFERENCES projects,
    title      TEXT,
    activity   TEXT NOT NULL,          -- JSON: Activity
    agent      TEXT NOT NULL,          -- JSON: AgentChoice
    session    TEXT NOT NULL,          -- JSON: Option<Session>
    draft      TEXT NOT NULL,
    chips      TEXT NOT NULL,          -- JSON: Chips
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL
) STRICT;

CREATE INDEX threads_by_project ON threads (project_id, updated_at);

CREATE TABLE entries (
    id        INTEGER PRIMARY KEY,
    thread_id TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
    position  INTEGER NOT NULL,        -- from 0, without gaps
    body      TEXT NOT NULL,           -- JSON: Entry
    UNIQUE (thread_id, position)
) STRICT;

CREATE TABLE tabs (
    thread_id TEXT PRIMARY KEY REFERENCES threads ON DELETE CASCADE,
    position  INTEGER NOT NULL,
    selection INTEGER NOT NULL         -- rises with each selection; the highest is in front
) STRICT;
