//! The `threads` table.

use rusqlite::{Connection, OptionalExtension, Params, Row};

use super::{from_json, now, projects, to_json};
use crate::projects::ProjectId;
use crate::threads::{Activity, AgentChoice, Record, ThreadId, ThreadSummary};
use crate::{Error, Result};

pub fn create(db: &Connection, project: ProjectId, agent: Option<String>) -> Result<ThreadId> {
    projects::get(db, project)?;
    let id = ThreadId::random();
    let agent = AgentChoice { id: agent, ..AgentChoice::default() };
    db.execute(
        "INSERT INTO threads
             (id, project_id, activity, agent, session, draft, chips, created_at, updated_at)
         VALUES (?1, ?2, ?3, ?4, 'null', '', '[]', ?5, ?5)",
        (&id.0, project.0, to_json(&Activity::Idle)?, to_json(&agent)?, now()),
    )?;
    Ok(id)
}

pub fn load(db: &Connection, id: &ThreadId) -> Result<Record> {
    let sql =
        "SELECT * FROM threads JOIN projects ON projects.id = project_id WHERE threads.id = ?1";
    let read = |row: &Row<'_>| {
        Ok(Record {
            id: id.clone(),
            project: projects::read(row)?,
            title: row.get("title")?,
            activity: from_json(row, "activity")?,
            agent: from_json(row, "agent")?,
            session: from_json(row, "session")?,
            draft: row.get("draft")?,
            chips: from_json(row, "chips")?,
            attachments: from_json(row, "attachments")?,
            queue: from_json(row, "queue")?,
        })
    };
    db.query_row(sql, [&id.0], read).optional()?.ok_or(Error::ThreadMissing)
}

pub fn save(db: &Connection, record: &Record) -> Result<()> {
    db.prepare_cached(
        "UPDATE threads
         SET title = ?2, activity = ?3, agent = ?4, session = ?5, draft = ?6, chips = ?7,
             attachments = ?8, queue = ?9
         WHERE id = ?1",
    )?
    .execute((
        &record.id.0,
        &record.title,
        to_json(&record.activity)?,
        to_json(&record.agent)?,
        to_json(&record.session)?,
        &record.draft,
        to_json(&record.chips)?,
        to_json(&record.attachments)?,
        to_json(&record.queue)?,
    ))?;
    Ok(())
}

/// Notes that the conversation moved on just now.
pub fn touch(db: &Connection, id: &ThreadId) -> Result<()> {
    db.prepare_cached("UPDATE threads SET updated_at = ?2 WHERE id = ?1")?
        .execute((&id.0, now()))?;
    Ok(())
}

/// Deletes a thread in which nothing was ever said, typed or attached.
pub fn delete_if_blank(db: &Connection, id: &ThreadId) -> Result<()> {
    db.execute(
        "DELETE FROM threads WHERE id = ?1 AND draft = '' AND chips = '[]'
         AND attachments = '[]' AND queue = '[]'
         AND NOT EXISTS (SELECT 1 FROM entries WHERE thread_id = ?1)",
        [&id.0],
    )?;
    Ok(())
}

/// The threads whose turn was running when the app last ended.
pub fn busy(db: &Connection) -> Result<Vec<ThreadId>> {
    let mut query = db.prepare("SELECT id FROM threads WHERE activity NOT IN (?1, ?2)")?;
    let at_rest = (to_json(&Activity::Idle)?, to_json(&Activity::Failed)?);
    Ok(query.query_map(at_rest, |row| row.get(0).map(ThreadId))?.collect::<Result<_, _>>()?)
}

/// Newest first.
pub fn of_project(db: &Connection, project: ProjectId) -> Result<Vec<ThreadSummary>> {
    summaries(db, "WHERE project_id = ?1 ORDER BY updated_at DESC, threads.rowid DESC", [project.0])
}

pub(super) fn summaries(
    db: &Connection,
    clauses: &'static str,
    params: impl Params,
) -> Result<Vec<ThreadSummary>> {
    let mut query = db.prepare_cached(&format!(
        "SELECT threads.id, project_id, path, title, activity, agent, updated_at
         FROM threads JOIN projects ON projects.id = project_id {clauses}"
    ))?;
    let rows = query.query_map(params, |row| {
        Ok(ThreadSummary {
            id: ThreadId(row.get("id")?),
            project: projects::read(row)?,
            title: row.get("title")?,
            activity: from_json(row, "activity")?,
            agent: from_json::<AgentChoice>(row, "agent")?.id,
            updated: row.get("updated_at")?,
        })
    })?;
    Ok(rows.collect::<Result<_, _>>()?)
}
