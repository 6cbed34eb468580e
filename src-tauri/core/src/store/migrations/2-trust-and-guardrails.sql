-- The things in a project's folder that the user has let agents act on. See agents/trust.rs.
CREATE TABLE trusted (
    project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    finding    TEXT NOT NULL,
    PRIMARY KEY (project_id, finding)
) STRICT;
