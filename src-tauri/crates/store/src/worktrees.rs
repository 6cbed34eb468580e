//! The `worktrees` table.

use std::path::PathBuf;

use rusqlite::Connection;
use sightline_model::{Error, NewWorktree, OsPath, Project, ProjectId, Result, Worktree};

use crate::projects;

/// Adds a worktree as a project, which starts with the main project's mode and trusted findings.
pub fn add(
    db: &Connection,
    main: ProjectId,
    (folder, root): (PathBuf, PathBuf),
    new: &NewWorktree,
) -> Result<Project> {
    let project = projects::open(db, root)?;
    db.execute(
        "INSERT OR REPLACE INTO worktrees VALUES (?1, ?2, ?3, ?4, ?5)",
        (project.id.0, main.0, String::from(OsPath(folder)), &new.branch, &new.base),
    )?;
    for sql in [
        "INSERT OR REPLACE INTO guardrails (project_id, mode) SELECT ?1, mode FROM guardrails WHERE project_id = ?2",
        "INSERT OR IGNORE INTO trusted SELECT ?1, finding FROM trusted WHERE project_id = ?2",
    ] {
        db.execute(sql, (project.id.0, main.0))?;
    }
    db.execute("UPDATE projects SET setup = ?2 WHERE id = ?1", (main.0, &new.setup))?;
    Ok(project)
}

/// Returns the command that the user last approved for setting up the project's worktrees.
pub fn setup(db: &Connection, main: ProjectId) -> Result<String> {
    Ok(db.query_row("SELECT setup FROM projects WHERE id = ?1", [main.0], |row| row.get(0))?)
}

/// Returns the project's worktrees or, if it is a worktree itself, those of its main project.
pub fn family(db: &Connection, project: ProjectId) -> Result<Vec<Worktree>> {
    let mut query = db.prepare_cached(
        "SELECT * FROM worktrees
         WHERE main_id = coalesce((SELECT main_id FROM worktrees WHERE project_id = ?1), ?1)",
    )?;
    let mut rows = query.query([project.0])?;
    let mut worktrees = Vec::new();
    while let Some(row) = rows.next()? {
        worktrees.push(Worktree {
            project: projects::get(db, ProjectId(row.get("project_id")?))?,
            main: projects::get(db, ProjectId(row.get("main_id")?))?,
            folder: row.get::<_, String>("folder")?.into(),
            branch: row.get("branch")?,
            base: row.get("base")?,
        });
    }
    Ok(worktrees)
}

pub fn get(db: &Connection, project: ProjectId) -> Result<Worktree> {
    family(db, project)?
        .into_iter()
        .find(|worktree| worktree.project.id == project)
        .ok_or(Error::ProjectMissing)
}

/// Returns a worktree's main project, or else the project itself.
pub fn main_of(db: &Connection, project: ProjectId) -> Result<Project> {
    match family(db, project)?.pop() {
        Some(worktree) => Ok(worktree.main),
        None => projects::get(db, project),
    }
}

/// Returns the project's files with unsaved edits.
pub fn unsaved(db: &Connection, project: ProjectId) -> Result<Vec<String>> {
    let mut query =
        db.prepare("SELECT path FROM file_tabs WHERE project_id = ?1 AND edits NOT NULL")?;
    Ok(query.query_map([project.0], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

/// Removes a worktree's project. Its threads go to the main project, where they can still be read.
pub fn remove(db: &Connection, Worktree { project, main, .. }: &Worktree) -> Result<()> {
    db.execute(
        "UPDATE threads SET project_id = ?2 WHERE project_id = ?1",
        (project.id.0, main.id.0),
    )?;
    for table in ["expanded_folders", "file_tabs"] {
        db.execute(&format!("DELETE FROM {table} WHERE project_id = ?1"), [project.id.0])?;
    }
    db.execute("DELETE FROM projects WHERE id = ?1", [project.id.0])?;
    Ok(())
}
