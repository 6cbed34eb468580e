//! The `projects` table.

use std::path::PathBuf;

use rusqlite::{Connection, OptionalExtension, Row};

use crate::files::OsPath;
use crate::projects::{Project, ProjectId};
use crate::{Error, Result};

/// Adds the project if it is new, and makes it the most recent.
pub fn open(db: &Connection, root: PathBuf) -> Result<Project> {
    Ok(db.query_row(
        "INSERT INTO projects (path, opened_at)
         VALUES (?1, max(?2, (SELECT coalesce(max(opened_at), 0) + 1 FROM projects)))
         ON CONFLICT (path) DO UPDATE SET opened_at = excluded.opened_at
         RETURNING id AS project_id, path",
        (String::from(OsPath(root)), super::now()),
        read,
    )?)
}

pub fn get(db: &Connection, id: ProjectId) -> Result<Project> {
    db.query_row("SELECT id AS project_id, path FROM projects WHERE id = ?1", [id.0], read)
        .optional()?
        .ok_or(Error::ProjectMissing)
}

pub fn recent(db: &Connection, count: u32) -> Result<Vec<Project>> {
    let mut query = db.prepare_cached(
        "SELECT id AS project_id, path FROM projects ORDER BY opened_at DESC LIMIT ?1",
    )?;
    Ok(query.query_map([count], read)?.collect::<Result<_, _>>()?)
}

pub(super) fn read(row: &Row<'_>) -> rusqlite::Result<Project> {
    let path = OsPath::from(row.get::<_, String>("path")?);
    Ok(Project::new(ProjectId(row.get("project_id")?), path))
}
