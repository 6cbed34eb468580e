//! The `threads` table.

use rusqlite::{Connection, OptionalExtension, Params, Row};
use sightline_model::{
    Activity, Error, ListedSession, ProjectId, Result, ThreadAgent, ThreadId, ThreadKind,
    ThreadRecord, ThreadSummary, title_from_message,
};
use sightline_support::now;

use crate::format::{decode, encode};
use crate::projects;

/// The SQL condition that nothing was ever said, typed or attached in a thread.
const BLANK: &str = "(draft = '' AND chips = '[]' AND attachments = '[]' AND queue = '[]'
    AND comments = '[]' AND session = 'null' AND NOT EXISTS (SELECT 1 FROM entries WHERE thread_id = threads.id))";

pub fn create(
    db: &Connection,
    project: ProjectId,
    place: ThreadKind,
    agent: Option<String>,
    title: Option<String>,
) -> Result<ThreadId> {
    projects::get(db, project)?;
    let id = ThreadId::random();
    let agent = ThreadAgent { id: agent, ..ThreadAgent::default() };
    let away_since = (place == ThreadKind::Terminal).then(now);
    db.execute(
        "INSERT INTO threads (id, project_id, place, agent, title, away_since, created_at, updated_at)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?7)",
        (&id.0, project.0, encode(&place)?, encode(&agent)?, title, away_since, now()),
    )?;
    Ok(id)
}

/// Returns the thread of a session that was begun elsewhere, and creates it the first time.
pub fn import(
    db: &Connection,
    project: ProjectId,
    agent: String,
    listed: ListedSession,
) -> Result<ThreadId> {
    let sql = "SELECT id FROM threads WHERE json_valid(session) AND session ->> 'id' = ?1
               AND project_id = ?2 AND json_valid(agent) AND agent ->> 'id' = ?3";
    if let Some(id) = ids(db, sql, (&listed.id, project.0, &agent))?.pop() {
        return Ok(id);
    }
    let title = listed.title.as_deref().and_then(title_from_message);
    let id = create(db, project, ThreadKind::Chat, Some(agent), title)?;
    let sql = "UPDATE threads SET session = json_object('id', ?2), away_since = ?3 WHERE id = ?1";
    db.execute(sql, (&id.0, listed.id, now()))?;
    Ok(id)
}

/// Returns the thread of the sub-agent whose session this is, and whether it had to be created.
pub fn subagent(db: &Connection, parent: &ThreadId, session: &str) -> Result<(ThreadId, bool)> {
    let sql = "SELECT id FROM threads WHERE parent_id = ?1 AND session ->> 'id' = ?2";
    if let Some(id) = db.query_row(sql, (&parent.0, session), |row| row.get(0)).optional()? {
        return Ok((ThreadId(id), false));
    }
    let id = ThreadId::random();
    db.execute(
        "INSERT INTO threads (id, project_id, parent_id, place, agent, session, subject, created_at, updated_at)
         SELECT ?1, project_id, id, place, agent, json_object('id', ?3), subject, ?4, ?4
         FROM threads WHERE id = ?2",
        (&id.0, &parent.0, session, now()),
    )?;
    Ok((id, true))
}

pub fn load(db: &Connection, id: &ThreadId) -> Result<ThreadRecord> {
    let sql =
        "SELECT * FROM threads JOIN projects ON projects.id = project_id WHERE threads.id = ?1";
    let read = |row: &Row<'_>| {
        Ok(ThreadRecord {
            id: id.clone(),
            project: projects::read(row)?,
            parent: row.get::<_, Option<_>>("parent_id")?.map(ThreadId),
            place: decode(row, "place")?,
            title: row.get("title")?,
            activity: activity(row),
            agent: decode(row, "agent")?,
            session: decode(row, "session")?,
            draft: row.get("draft")?,
            drafts: decode(row, "drafts")?,
            chips: decode(row, "chips")?,
            attachments: decode(row, "attachments")?,
            queue: decode(row, "queue")?,
            unread: row.get("unread")?,
            in_terminal_since: row.get("away_since")?,
            subject: decode(row, "subject")?,
            comments: decode(row, "comments")?,
            notes: decode(row, "notes")?,
        })
    };
    db.query_row(sql, [&id.0], read).optional()?.ok_or(Error::ThreadMissing)
}

/// Reads the `activity` column. A value that this version doesn't know reads as idle.
fn activity(row: &Row<'_>) -> Activity {
    decode(row, "activity").unwrap_or(Activity::Idle)
}

pub fn save(db: &Connection, record: &ThreadRecord) -> Result<()> {
    db.prepare_cached(
        "UPDATE threads
         SET title = ?2, activity = ?3, agent = ?4, session = ?5, draft = ?6, chips = ?7,
             attachments = ?8, queue = ?9, place = ?10, unread = ?11, away_since = ?12, subject = ?13,
             comments = ?14, notes = ?15, drafts = ?16
         WHERE id = ?1",
    )?
    .execute((
        &record.id.0,
        &record.title,
        encode(&record.activity)?,
        encode(&record.agent)?,
        encode(&record.session)?,
        &record.draft,
        encode(&record.chips)?,
        encode(&record.attachments)?,
        encode(&record.queue)?,
        encode(&record.place)?,
        record.unread,
        record.in_terminal_since,
        encode(&record.subject)?,
        encode(&record.comments)?,
        encode(&record.notes)?,
        encode(&record.drafts)?,
    ))?;
    Ok(())
}

/// Records that the conversation moved on just now, which also takes the thread out of the archive.
pub fn touch(db: &Connection, id: &ThreadId) -> Result<()> {
    db.prepare_cached("UPDATE threads SET updated_at = ?2, archived = 0 WHERE id = ?1")?
        .execute((&id.0, now()))?;
    Ok(())
}

pub fn set_project(db: &Connection, id: &ThreadId, project: ProjectId) -> Result<()> {
    db.execute("UPDATE threads SET project_id = ?2 WHERE id = ?1", (&id.0, project.0))?;
    Ok(())
}

/// Records that the thread began as a summary of `origin`, and so holds some of its text.
pub fn set_origin(db: &Connection, id: &ThreadId, origin: &ThreadId) -> Result<()> {
    db.execute("UPDATE threads SET origin_id = ?2 WHERE id = ?1", (&id.0, &origin.0))?;
    Ok(())
}

pub fn set_archived(db: &Connection, id: &ThreadId, archived: bool) -> Result<()> {
    db.execute("UPDATE threads SET archived = ?2, unread = 0 WHERE id = ?1", (&id.0, archived))?;
    Ok(())
}

/// Deletes the thread if it is blank and of one of these kinds. Returns whether it did.
pub fn delete_if_blank(db: &Connection, id: &ThreadId, kinds: &[ThreadKind]) -> Result<bool> {
    let sql = format!(
        "DELETE FROM threads WHERE id = ?1 AND {BLANK}
         AND place IN (SELECT json_quote(value) FROM json_each(?2))"
    );
    Ok(db.execute(&sql, (&id.0, encode(&kinds.to_vec())?))? > 0)
}

/// Returns the threads whose turn was running when the app last ended.
pub fn busy(db: &Connection) -> Result<Vec<ThreadId>> {
    let at_rest = (encode(&Activity::Idle)?, encode(&Activity::Failed)?);
    ids(db, "SELECT id FROM threads WHERE activity NOT IN (?1, ?2)", at_rest)
}

/// Returns the thread itself, then its sub-agents.
pub fn with_subagents(db: &Connection, id: &ThreadId) -> Result<Vec<ThreadId>> {
    ids(db, "SELECT id FROM threads WHERE ?1 IN (id, parent_id) ORDER BY parent_id", [&id.0])
}

pub fn of_project(db: &Connection, project: ProjectId) -> Result<Vec<ThreadId>> {
    ids(db, "SELECT id FROM threads WHERE project_id = ?1", [project.0])
}

fn ids(db: &Connection, sql: &str, params: impl Params) -> Result<Vec<ThreadId>> {
    let mut query = db.prepare(sql)?;
    Ok(query.query_map(params, |row| row.get(0).map(ThreadId))?.collect::<Result<_, _>>()?)
}

/// Returns the ids that the agents have given to the threads' current sessions.
pub fn sessions(db: &Connection) -> Result<Vec<String>> {
    let sql =
        "SELECT session ->> 'id' FROM threads WHERE json_valid(session) AND session != 'null'";
    Ok(ids(db, sql, [])?.into_iter().map(|id| id.0).collect())
}

/// Lists the threads, newest first. A terminal that the user closed, and that left no conversation,
/// is left out.
pub fn all(db: &Connection) -> Result<Vec<ThreadSummary>> {
    let clauses = format!(
        "WHERE address NOT NULL OR NOT {BLANK}
            OR NOT EXISTS (SELECT 1 FROM tab_records WHERE shown = threads.id)
         ORDER BY threads.updated_at DESC, threads.rowid DESC"
    );
    summaries(db, "threads", &clauses, [])
}

pub fn summary(db: &Connection, id: &ThreadId) -> Result<ThreadSummary> {
    summaries(db, "threads", "WHERE threads.id = ?1", [&id.0])?.pop().ok_or(Error::ThreadMissing)
}

/// Lists the threads that `clauses` select. The title and the activity come from `source`, which is
/// `threads` or `tabs`. A damaged row still gives a summary, so that it can't fail a whole list.
pub(crate) fn summaries(
    db: &Connection,
    source: &str,
    clauses: &str,
    params: impl Params,
) -> Result<Vec<ThreadSummary>> {
    // For an outer join with the view `tabs`, SQLite would first build all of it.
    let mut query = db.prepare_cached(&format!(
        "SELECT threads.id, project_id, path, parent_id, place, {source}.title, {source}.activity,
                iif(json_valid(agent), agent ->> 'id') AS agent, unread, archived, address,
                threads.updated_at, iif(json_valid(subject), subject ->> 'production') AS production
         FROM threads JOIN projects ON projects.id = project_id
         LEFT JOIN tab_records AS tabs ON shown = threads.id
             AND EXISTS (SELECT 1 FROM open_tabs WHERE address = 'agent-chat://2/' || key)
         LEFT JOIN open_tabs ON address = 'agent-chat://2/' || key {clauses}"
    ))?;
    let rows = query.query_map(params, |row| {
        Ok(ThreadSummary {
            id: ThreadId(row.get("id")?),
            project: projects::read(row)?,
            parent: row.get::<_, Option<_>>("parent_id")?.map(ThreadId),
            place: decode(row, "place").unwrap_or(ThreadKind::Chat),
            title: row.get("title")?,
            activity: activity(row),
            agent: row.get("agent").unwrap_or_default(),
            unread: row.get("unread")?,
            production: row.get("production").unwrap_or_default(),
            archived: row.get("archived")?,
            address: row.get("address")?,
            updated: row.get("updated_at")?,
        })
    })?;
    Ok(rows.collect::<Result<_, _>>()?)
}
