-- Times are milliseconds since 1970. A column marked JSON holds the type named beside it, in the
-- form that the `format` module gives it.
-- Paths are encoded as `OsPath` encodes them.

CREATE TABLE projects (
    id        INTEGER PRIMARY KEY,
    path      TEXT NOT NULL UNIQUE,    -- with links resolved
    opened_at INTEGER NOT NULL
) STRICT;

CREATE TABLE threads (
    id          TEXT PRIMARY KEY,
    project_id  INTEGER NOT NULL REFERENCES projects,
    parent_id   TEXT REFERENCES threads ON DELETE CASCADE,   -- of a sub-agent
    place       TEXT NOT NULL,                  -- JSON: Place
    title       TEXT,
    activity    TEXT NOT NULL DEFAULT '"idle"', -- JSON: Activity
    agent       TEXT NOT NULL,                  -- JSON: AgentChoice
    session     TEXT NOT NULL DEFAULT 'null',   -- JSON: Option<Session>
    draft       TEXT NOT NULL DEFAULT '',
    chips       TEXT NOT NULL DEFAULT '[]',     -- JSON: Chips
    attachments TEXT NOT NULL DEFAULT '[]',     -- JSON: Vec<Attachment>
    queue       TEXT NOT NULL DEFAULT '[]',     -- JSON: Vec<Queued>
    unread      INTEGER NOT NULL DEFAULT 0,
    archived    INTEGER NOT NULL DEFAULT 0,
    away_since  INTEGER,                        -- when it went to a terminal, until the chat has caught up
    created_at  INTEGER NOT NULL,
    updated_at  INTEGER NOT NULL
) STRICT;

CREATE INDEX threads_by_project ON threads (project_id, updated_at);
CREATE INDEX threads_by_parent ON threads (parent_id);

CREATE TABLE entries (
    id        INTEGER PRIMARY KEY,
    thread_id TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
    position  INTEGER NOT NULL,        -- from 0, without gaps
    body      TEXT NOT NULL,           -- JSON: Entry
    UNIQUE (thread_id, position)
) STRICT;

CREATE TABLE attachments (
    id        TEXT PRIMARY KEY,
    thread_id TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
    bytes     BLOB NOT NULL
) STRICT;

CREATE INDEX attachments_by_thread ON attachments (thread_id);

-- Search. A row of `words` has its entry's id, and its text as search.rs prepares it.

CREATE VIRTUAL TABLE words USING fts5 (
    text, content = '', contentless_delete = 1, prefix = '2 3', tokenize = 'unicode61 remove_diacritics 2'
);

CREATE TABLE unindexed (entry_id INTEGER PRIMARY KEY) STRICT;

CREATE TRIGGER entry_added AFTER INSERT ON entries BEGIN
    INSERT INTO unindexed VALUES (new.id) ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER entry_changed AFTER UPDATE ON entries BEGIN
    INSERT INTO unindexed VALUES (new.id) ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER entry_removed AFTER DELETE ON entries BEGIN
    DELETE FROM unindexed WHERE entry_id = old.id;
    DELETE FROM words WHERE rowid = old.id;
END;

-- Tabs. A record outlives its closed tab, so that the tab can be reopened. See tab_identity.rs.

CREATE TABLE tab_records (
    key          TEXT PRIMARY KEY,
    project_path TEXT NOT NULL,
    project_hash TEXT NOT NULL,
    identity     TEXT NOT NULL,        -- provider:threadId
    thread_id    TEXT NOT NULL,
    subagent     TEXT,                 -- the sub-agent's own row in `threads`
    command      TEXT NOT NULL,        -- JSON: Option<Vec<String>>, what a terminal runs
    title        TEXT,
    activity     TEXT NOT NULL,        -- JSON: Activity
    updated_at   INTEGER NOT NULL,
    shown        TEXT AS (coalesce(subagent, thread_id))
) STRICT;

CREATE INDEX tab_records_by_thread ON tab_records (shown);

CREATE TABLE open_tabs (
    address   TEXT PRIMARY KEY,        -- agent-chat://2/ and a record's key
    position  INTEGER NOT NULL,
    selection INTEGER NOT NULL         -- rises with each selection; the highest is in front
) STRICT;

CREATE VIEW tabs AS SELECT * FROM tab_records JOIN open_tabs ON address = 'agent-chat://2/' || key;

-- The Files tab. Paths are relative to their project.

CREATE TABLE expanded_folders (
    project_id INTEGER NOT NULL REFERENCES projects,
    path       TEXT NOT NULL,
    PRIMARY KEY (project_id, path)
) STRICT;

CREATE TABLE file_tabs (
    project_id INTEGER NOT NULL REFERENCES projects,
    path       TEXT NOT NULL,
    position   INTEGER NOT NULL,
    selection  INTEGER NOT NULL,       -- rises with each selection; the highest is in front
    passing    INTEGER NOT NULL,       -- 1 while the next file to be opened would take its place
    base       TEXT,                   -- with unsaved edits, the version of the file that they replace
    edits      TEXT,                   -- and the whole edited text
    PRIMARY KEY (project_id, path)
) STRICT;
