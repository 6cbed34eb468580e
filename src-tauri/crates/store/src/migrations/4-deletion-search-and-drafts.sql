-- Unsent text outside the message box.

ALTER TABLE threads ADD COLUMN drafts TEXT NOT NULL DEFAULT '{}';  -- JSON: Drafts

-- Deleting threads. See deleted.rs.

-- The thread that this one began as a summary of.
ALTER TABLE threads ADD COLUMN origin_id TEXT;

-- Earlier formats didn't record it, but such a thread took its origin's title and quotes the
-- message that the title came from.
UPDATE threads SET origin_id = (
    SELECT origin.id FROM threads AS origin
    WHERE origin.project_id = threads.project_id AND origin.title = threads.title
      AND origin.created_at < threads.created_at
    ORDER BY origin.created_at LIMIT 1
) WHERE instr(
    draft || coalesce((SELECT iif(json_valid(body), body ->> 'text') FROM entries
                       WHERE thread_id = threads.id AND position = 0), ''),
    char(10) || '> ' || rtrim(title, '…')
);

-- Every session that a thread has had. `threads.session` holds only the latest one.
CREATE TABLE sessions (
    thread_id TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
    id        TEXT NOT NULL,           -- the agent's own
    agent     TEXT,                    -- NULL for the default agent
    deletable INTEGER,                 -- whether the agent offered session/delete at its last start
    PRIMARY KEY (thread_id, id)
) STRICT;

INSERT OR IGNORE INTO sessions (thread_id, id, agent)
SELECT id, session ->> 'id', iif(json_valid(agent), agent ->> 'id') FROM threads
WHERE parent_id IS NULL AND json_valid(session);

CREATE TRIGGER session_changed AFTER UPDATE OF session ON threads
WHEN new.session != old.session AND new.parent_id IS NULL AND json_valid(new.session) BEGIN
    INSERT OR IGNORE INTO sessions (thread_id, id, agent)
    VALUES (new.id, new.session ->> 'id', iif(json_valid(new.agent), new.agent ->> 'id'));
END;

-- What is left to do for threads whose rows are gone. A start after a kill finds it here.
CREATE TABLE deleted_threads (id TEXT PRIMARY KEY, created_at INTEGER NOT NULL) STRICT;
CREATE TABLE deleted_sessions (id TEXT NOT NULL, agent TEXT) STRICT;

-- Search. In this format words.rs splits and folds the text, so every message is indexed again.
-- A row of `words` has its thread's number in the upper half of its rowid and its position in the
-- lower, so matches come grouped by thread without a look at `entries`.

DROP TRIGGER entry_removed;
DROP TABLE words;

CREATE VIRTUAL TABLE words USING fts5 (
    text, content = '', contentless_delete = 1, prefix = '2 3', tokenize = 'ascii'
);

-- This table has no foreign key, because the trigger below needs the number while a thread is deleted.
CREATE TABLE thread_numbers (number INTEGER PRIMARY KEY, thread_id TEXT NOT NULL UNIQUE) STRICT;

CREATE TRIGGER entry_removed AFTER DELETE ON entries BEGIN
    DELETE FROM unindexed WHERE entry_id = old.id;
    DELETE FROM words WHERE rowid = coalesce(
        (SELECT (number << 32) + old.position FROM thread_numbers WHERE thread_id = old.thread_id), 0
    );
END;

INSERT OR IGNORE INTO unindexed SELECT id FROM entries;
