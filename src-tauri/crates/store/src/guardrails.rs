//! The `guardrails` and `grants` tables.

use rusqlite::{Connection, OptionalExtension};
use sightline_model::{Grant, GrantKind, GuardMode, ProjectId, Result, ThreadId};
use sightline_risk::Policy;
use sightline_support::now;

use crate::format::{decode, encode};
use crate::{projects, threads};

/// Returns the project's mode, and the rules that were last in force.
pub fn get(db: &Connection, project: ProjectId) -> Result<(GuardMode, Policy)> {
    let mut query = db.prepare_cached("SELECT * FROM guardrails WHERE project_id = ?1")?;
    let found = query.query_row([project.0], |row| {
        let policy: Option<Policy> = decode(row, "policy")?;
        Ok((decode(row, "mode")?, policy.unwrap_or_default()))
    });
    Ok(found.optional()?.unwrap_or_default())
}

pub fn set_mode(db: &Connection, project: ProjectId, mode: GuardMode) -> Result<()> {
    let sql = "INSERT INTO guardrails (project_id, mode) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET mode = ?2";
    db.execute(sql, (project.0, encode(&mode)?))?;
    Ok(())
}

pub fn set_policy(db: &Connection, project: ProjectId, policy: &Policy) -> Result<()> {
    let sql = "INSERT INTO guardrails (project_id, policy) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET policy = ?2";
    db.execute(sql, (project.0, encode(policy)?))?;
    Ok(())
}

/// Returns the project's switch for the sandbox, or `None` if the user has never set it.
pub fn sandbox_switch(db: &Connection, project: ProjectId) -> Result<Option<bool>> {
    let mut query = db.prepare_cached("SELECT sandbox FROM guardrails WHERE project_id = ?1")?;
    Ok(query.query_row([project.0], |row| row.get(0)).optional()?.flatten())
}

pub fn set_sandbox_switch(db: &Connection, project: ProjectId, enabled: bool) -> Result<()> {
    let sql = "INSERT INTO guardrails (project_id, sandbox) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET sandbox = ?2";
    db.execute(sql, (project.0, enabled))?;
    Ok(())
}

/// Adds a grant for one thread, or for the whole project. Giving the same grant again renews it.
pub fn grant(
    db: &Connection,
    (project, thread): (ProjectId, Option<&ThreadId>),
    kind: GrantKind,
    pattern: &str,
    expires: Option<i64>,
) -> Result<()> {
    let values = (project.0, thread.map(|id| &id.0), pattern, expires, encode(&kind)?);
    db.execute("DELETE FROM grants WHERE expires_at <= ?1", [now()])?;
    db.execute(
        "DELETE FROM grants WHERE project_id = ?1 AND thread_id IS ?2 AND pattern = ?3
         AND (expires_at IS NULL) = (?4 IS NULL) AND kind = ?5",
        values.clone(),
    )?;
    db.execute("INSERT INTO grants VALUES (NULL, ?1, ?2, ?3, ?4, ?5)", values)?;
    Ok(())
}

pub fn revoke(db: &Connection, grant: i64) -> Result<()> {
    db.execute("DELETE FROM grants WHERE id = ?1", [grant])?;
    Ok(())
}

/// Returns the grants that haven't expired, newest first: those that apply to one thread of a
/// project, or else all. The grants of a main project also apply to its worktrees.
pub fn grants(db: &Connection, scope: Option<(ProjectId, &ThreadId)>) -> Result<Vec<Grant>> {
    let mut query = db.prepare_cached(
        "SELECT grants.*, path FROM grants JOIN projects ON projects.id = project_id
         WHERE coalesce(expires_at > ?1, 1)
           AND (?2 IS NULL OR coalesce(thread_id = ?3, 1)
                AND project_id IN (?2, (SELECT main_id FROM worktrees WHERE project_id = ?2)))
         ORDER BY grants.id DESC",
    )?;
    let project = scope.map(|(project, _)| project.0);
    let thread = scope.map(|(_, thread)| &thread.0);
    let mut rows = query.query((now(), project, thread))?;
    let mut grants = Vec::new();
    while let Some(row) = rows.next()? {
        let thread = row.get::<_, Option<_>>("thread_id")?.map(ThreadId);
        grants.push(Grant {
            id: row.get("id")?,
            kind: decode(row, "kind")?,
            pattern: row.get("pattern")?,
            project: projects::read(row)?,
            thread: thread.map(|id| threads::summary(db, &id)).transpose()?,
            expires: row.get("expires_at")?,
        });
    }
    Ok(grants)
}
