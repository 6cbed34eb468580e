-- Review. What turns changed is in undo.db, which the `undo` crate keeps.

ALTER TABLE threads ADD COLUMN comments TEXT NOT NULL DEFAULT '[]';  -- JSON: Vec<Comment>
ALTER TABLE threads ADD COLUMN notes TEXT NOT NULL DEFAULT '[]';     -- JSON: Vec<String>, for the agent

-- The command that the user last approved for setting up the project's worktrees.
ALTER TABLE projects ADD COLUMN setup TEXT NOT NULL DEFAULT '';

-- A worktree is a project of its own, with a row here.
CREATE TABLE worktrees (
    project_id INTEGER PRIMARY KEY REFERENCES projects ON DELETE CASCADE,
    main_id    INTEGER NOT NULL REFERENCES projects,
    folder     TEXT NOT NULL,          -- the top of its checkout
    branch     TEXT NOT NULL,
    base       TEXT NOT NULL
) STRICT;
