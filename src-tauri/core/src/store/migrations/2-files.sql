-- Paths are relative to their project, spelled as files/path.rs says.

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
