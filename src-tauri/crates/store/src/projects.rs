//! The `projects` table.

use std::path::{Path, PathBuf};

use rusqlite::{Connection, OptionalExtension, Row};
use sightline_model::{Error, OsPath, Project, ProjectId, Result};
use sightline_support::now;

use crate::json::to_json;

/// Adds the project if it is new, and makes it the most recent.
pub fn open(db: &Connection, root: PathBuf) -> Result<Project> {
    Ok(db.query_row(
        "INSERT INTO projects (path, opened_at)
         VALUES (?1, max(?2, (SELECT coalesce(max(opened_at), 0) + 1 FROM projects)))
         ON CONFLICT (path) DO UPDATE SET opened_at = excluded.opened_at
         RETURNING id AS project_id, path",
        (String::from(OsPath(root)), now()),
        read,
    )?)
}

pub fn get(db: &Connection, id: ProjectId) -> Result<Project> {
    db.query_row("SELECT id AS project_id, path FROM projects WHERE id = ?1", [id.0], read)
        .optional()?
        .ok_or(Error::ProjectMissing)
}

/// Finds the project whose path is exactly `root`.
pub fn find(db: &Connection, root: &Path) -> Result<Option<ProjectId>> {
    let path = String::from(OsPath(root.to_owned()));
    let id = db.query_row("SELECT id FROM projects WHERE path = ?1", [path], |row| row.get(0));
    Ok(id.optional()?.map(ProjectId))
}

/// Points the project at another folder. If that folder is a project already, the two are merged.
pub fn relocate(db: &Connection, id: ProjectId, root: PathBuf) -> Result<Project> {
    let path = String::from(OsPath(root.clone()));
    db.execute("UPDATE OR IGNORE projects SET path = ?2 WHERE id = ?1", (id.0, path))?;
    let project = open(db, root)?;
    if project.id != id {
        // Where both projects have the same file open, the tab with unsaved edits wins.
        for sql in [
            "UPDATE threads SET project_id = ?2 WHERE project_id = ?1",
            "UPDATE worktrees SET main_id = ?2 WHERE main_id = ?1 AND project_id != ?2",
            "UPDATE grants SET project_id = ?2 WHERE project_id = ?1",
            "UPDATE OR IGNORE guardrails SET project_id = ?2 WHERE project_id = ?1",
            "UPDATE OR REPLACE expanded_folders SET project_id = ?2 WHERE project_id = ?1",
            "UPDATE OR REPLACE file_tabs SET project_id = ?2 WHERE project_id = ?1 AND edits NOT NULL
             AND path NOT IN (SELECT path FROM file_tabs WHERE project_id = ?2 AND edits NOT NULL)",
            "DELETE FROM file_tabs WHERE project_id = ?1 AND project_id != ?2 AND edits IS NULL",
            "DELETE FROM projects WHERE id = ?1 AND id != ?2
             AND id NOT IN (SELECT project_id FROM file_tabs)",
        ] {
            db.execute(sql, (id.0, project.id.0))?;
        }
    }
    Ok(project)
}

pub fn recent(db: &Connection, count: u32) -> Result<Vec<Project>> {
    let mut query = db.prepare_cached(
        "SELECT id AS project_id, path FROM projects ORDER BY opened_at DESC LIMIT ?1",
    )?;
    Ok(query.query_map([count], read)?.collect::<Result<_, _>>()?)
}

/// Returns the ids of the findings that the user has accepted.
pub fn trusted(db: &Connection, id: ProjectId) -> Result<Vec<String>> {
    let mut query = db.prepare_cached("SELECT finding FROM trusted WHERE project_id = ?1")?;
    Ok(query.query_map([id.0], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

pub fn trust(db: &Connection, id: ProjectId, findings: &[String]) -> Result<()> {
    let sql = "INSERT OR IGNORE INTO trusted SELECT ?1, value FROM json_each(?2)";
    db.execute(sql, (id.0, to_json(&findings)?))?;
    Ok(())
}

/// Reads a project from a row with the columns `project_id` and `path`.
pub(crate) fn read(row: &Row<'_>) -> rusqlite::Result<Project> {
    let path = OsPath::from(row.get::<_, String>("path")?);
    Ok(Project::new(ProjectId(row.get("project_id")?), path))
}
