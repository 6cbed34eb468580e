ALTER TABLE threads ADD attachments TEXT NOT NULL DEFAULT '[]';   -- JSON: Vec<Attachment>
ALTER TABLE threads ADD queue       TEXT NOT NULL DEFAULT '[]';   -- JSON: Vec<Queued>

CREATE TABLE attachments (
    id        TEXT PRIMARY KEY,
    thread_id TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
    bytes     BLOB NOT NULL
) STRICT;

CREATE INDEX attachments_by_thread ON attachments (thread_id);
