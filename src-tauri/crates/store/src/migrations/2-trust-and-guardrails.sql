-- The things in a project's folder that the user has let agents act on.
CREATE TABLE trusted (
    project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    finding    TEXT NOT NULL,
    PRIMARY KEY (project_id, finding)
) STRICT;

-- Guardrails. See the `guard` crate.

ALTER TABLE threads ADD COLUMN subject TEXT NOT NULL DEFAULT '{}';  -- JSON: Subject

CREATE TABLE guardrails (
    project_id INTEGER PRIMARY KEY REFERENCES projects ON DELETE CASCADE,
    mode       TEXT NOT NULL DEFAULT '"edit-freely"',   -- JSON: GuardMode
    policy     TEXT NOT NULL DEFAULT 'null'             -- JSON: Option<Policy>, the one in force
) STRICT;

CREATE TABLE grants (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    thread_id  TEXT REFERENCES threads ON DELETE CASCADE,   -- or NULL for the whole project
    pattern    TEXT NOT NULL,
    expires_at INTEGER                                      -- only one given in production has it
) STRICT;

-- Each entry that is, or was, an approval or a question.
CREATE TABLE cards (
    entry_id   INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    asked_at   INTEGER NOT NULL,
    settled_at INTEGER,
    passed     INTEGER NOT NULL        -- 1 if a rule let it through
) STRICT;

CREATE INDEX waiting_cards ON cards (asked_at) WHERE settled_at IS NULL;
