-- Format 2 of undo.db. The ids and times in `records` only give an order, because they stay ahead
-- once the machine's clock has been ahead. Ages are therefore kept apart from them.

-- When the record was made, in milliseconds since 1970. The copies of secret files expire by it.
ALTER TABLE records ADD COLUMN made_at INTEGER NOT NULL DEFAULT 0;
UPDATE records SET made_at = id;

-- A row for each day on which the history was pruned, with the logical clock's tick then.
CREATE TABLE days (
    at   INTEGER PRIMARY KEY,
    date INTEGER NOT NULL              -- days since 1970, by the machine's clock
) STRICT;

-- Who did what while a turn ran. The body is a `WriteAction` (format.rs).
CREATE TABLE acts (
    at   INTEGER NOT NULL,
    body TEXT NOT NULL                 -- JSON: Act
) STRICT;

-- Both tables are filled again from the disk.
-- A turn that was cut short still has its first snapshot.
DELETE FROM heads;
DELETE FROM sightings;
