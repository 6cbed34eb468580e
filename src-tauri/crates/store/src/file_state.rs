//! The `expanded_folders` and `file_tabs` tables: how a project's files were left on screen.

use rusqlite::{Connection, OptionalExtension, Row};
use sightline_files::{Edits, FileTab, FileTabs};
use sightline_model::{ProjectId, ProjectPath, Result};

pub fn expanded(db: &Connection, project: ProjectId) -> Result<Vec<ProjectPath>> {
    paths(db, "expanded_folders", project)
}

pub fn set_expanded(
    db: &Connection,
    project: ProjectId,
    folder: &ProjectPath,
    expanded: bool,
) -> Result<()> {
    let sql = if expanded {
        "INSERT OR IGNORE INTO expanded_folders VALUES (?1, ?2)"
    } else {
        "DELETE FROM expanded_folders WHERE project_id = ?1 AND path = ?2"
    };
    db.execute(sql, (project.0, folder.as_encoded()))?;
    Ok(())
}

pub fn tabs(db: &Connection, project: ProjectId) -> Result<FileTabs> {
    let mut query = db.prepare_cached(
        "SELECT path, passing, base NOT NULL AS edited, selection FROM file_tabs
         WHERE project_id = ?1 ORDER BY position",
    )?;
    let rows = query.query_map([project.0], |row| {
        let tab =
            FileTab { path: path(row)?, passing: row.get("passing")?, edited: row.get("edited")? };
        Ok((tab, row.get::<_, i64>("selection")?))
    })?;
    let rows: Vec<_> = rows.collect::<Result<_, _>>()?;
    let selected =
        rows.iter().max_by_key(|(_, selection)| selection).map(|(tab, _)| tab.path.clone());
    Ok(FileTabs { tabs: rows.into_iter().map(|(tab, _)| tab).collect(), selected })
}

/// Selects the file's tab. A new tab replaces the preview tab, and is itself a preview unless
/// `keep` is set.
pub fn open(db: &Connection, project: ProjectId, path: &ProjectPath, keep: bool) -> Result<()> {
    db.execute(
        "DELETE FROM file_tabs WHERE project_id = ?1 AND passing
         AND NOT EXISTS (SELECT 1 FROM file_tabs WHERE project_id = ?1 AND path = ?2)",
        (project.0, path.as_encoded()),
    )?;
    db.execute(
        "INSERT INTO file_tabs (project_id, path, position, selection, passing)
         SELECT ?1, ?2, coalesce(max(position), 0) + 1, coalesce(max(selection), 0) + 1, ?3
         FROM file_tabs WHERE true
         ON CONFLICT DO UPDATE SET selection = excluded.selection, passing = passing AND ?3",
        (project.0, path.as_encoded(), !keep),
    )?;
    Ok(())
}

/// Closes the file's tab, and discards its unsaved edits.
pub fn close(db: &Connection, project: ProjectId, path: &ProjectPath) -> Result<()> {
    db.execute(
        "DELETE FROM file_tabs WHERE project_id = ?1 AND path = ?2",
        (project.0, path.as_encoded()),
    )?;
    Ok(())
}

pub fn edits(db: &Connection, project: ProjectId, path: &ProjectPath) -> Result<Option<Edits>> {
    let sql =
        "SELECT edits, base FROM file_tabs WHERE project_id = ?1 AND path = ?2 AND base NOT NULL";
    let read = |row: &Row<'_>| Ok(Edits { text: row.get("edits")?, base: row.get("base")? });
    Ok(db.query_row(sql, (project.0, path.as_encoded()), read).optional()?)
}

/// Returns the files with unsaved edits, in every project.
pub fn edited(db: &Connection) -> Result<Vec<(ProjectId, ProjectPath)>> {
    let mut query =
        db.prepare_cached("SELECT project_id, path FROM file_tabs WHERE base NOT NULL")?;
    let rows = query.query_map([], |row| Ok((ProjectId(row.get("project_id")?), path(row)?)))?;
    Ok(rows.collect::<Result<_, _>>()?)
}

/// Saves or clears a file's unsaved edits. Edits make a preview tab permanent, and bring it back if
/// another file has just replaced it.
pub fn set_edits(
    db: &Connection,
    project: ProjectId,
    path: &ProjectPath,
    edits: Option<Edits>,
) -> Result<()> {
    match edits {
        Some(Edits { text, base }) => db.execute(
            "INSERT INTO file_tabs SELECT ?1, ?2, coalesce(max(position), 0) + 1, 0, 0, ?3, ?4
             FROM file_tabs WHERE true
             ON CONFLICT DO UPDATE SET passing = 0, base = ?3, edits = ?4",
            (project.0, path.as_encoded(), base, text),
        ),
        None => db.execute(
            "UPDATE file_tabs SET base = NULL, edits = NULL WHERE project_id = ?1 AND path = ?2",
            (project.0, path.as_encoded()),
        ),
    }?;
    Ok(())
}

/// Updates the paths of a file or folder that was renamed or moved, and of everything in it.
pub fn relocate(
    db: &Connection,
    project: ProjectId,
    from: &ProjectPath,
    to: &ProjectPath,
) -> Result<()> {
    if from == to {
        return Ok(());
    }
    // A deleted entry that had the new name may have left rows behind.
    forget(db, project, to)?;
    for table in ["expanded_folders", "file_tabs"] {
        for old in paths(db, table, project)?.iter().filter(|path| path.is_within(from)) {
            let new =
                format!("{}{}", to.as_encoded(), &old.as_encoded()[from.as_encoded().len()..]);
            // A leftover tab at the new path stays if it has edits, and then the old tab stays too.
            let sql = format!(
                "UPDATE OR IGNORE {table} SET path = ?3 WHERE project_id = ?1 AND path = ?2"
            );
            db.execute(&sql, (project.0, old.as_encoded(), new))?;
        }
    }
    Ok(())
}

/// Removes the rows of a file or folder that was deleted. A tab with unsaved edits stays.
pub fn forget(db: &Connection, project: ProjectId, entry: &ProjectPath) -> Result<()> {
    for folder in expanded(db, project)?.iter().filter(|folder| folder.is_within(entry)) {
        set_expanded(db, project, folder, false)?;
    }
    for tab in tabs(db, project)?.tabs {
        if !tab.edited && tab.path.is_within(entry) {
            close(db, project, &tab.path)?;
        }
    }
    Ok(())
}

fn paths(db: &Connection, table: &'static str, project: ProjectId) -> Result<Vec<ProjectPath>> {
    let mut query = db
        .prepare_cached(&format!("SELECT path FROM {table} WHERE project_id = ?1 ORDER BY path"))?;
    Ok(query.query_map([project.0], path)?.collect::<Result<_, _>>()?)
}

fn path(row: &Row<'_>) -> rusqlite::Result<ProjectPath> {
    let parsed = ProjectPath::try_from(row.get::<_, String>("path")?);
    parsed.map_err(|error| rusqlite::types::FromSqlError::Other(error.into()).into())
}
