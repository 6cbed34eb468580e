//! Deletes threads from a database, and keeps the tables of the clean-up that is left to do.

use rusqlite::Connection;
use sightline_locale::Phrase;
use sightline_model::{BUILT_IN_AGENT, Error, Result, ThreadId};

use crate::json::to_json;

/// A thread whose text may still be in some file.
#[derive(Debug, Clone)]
pub struct DeletedThread {
    pub id: ThreadId,
    /// When the thread was created, in milliseconds since 1970.
    pub created: i64,
}

/// A session of a deleted thread, which its agent may still have.
#[derive(Debug, Clone)]
pub struct DeletedSession {
    pub id: String,
    /// The agent's id, or `None` for the default agent.
    pub agent: Option<String>,
}

/// Selects the ids of the threads in the JSON array `?1`, and those of their sub-agents.
const FAMILIES: &str = "SELECT threads.id FROM threads, json_each(?1) AS chosen
                        WHERE chosen.value IN (threads.id, parent_id)";

/// Returns the threads together with their sub-agents.
pub fn with_subagents(db: &Connection, threads: &[ThreadId]) -> Result<Vec<DeletedThread>> {
    let sql = format!("SELECT id, created_at FROM threads WHERE id IN ({FAMILIES})");
    let mut query = db.prepare(&sql)?;
    Ok(query.query_map([to_json(&threads)?], read_thread)?.collect::<Result<_, _>>()?)
}

/// Deletes the threads' rows and records the remaining work, all in the caller's transaction.
pub fn delete(db: &Connection, threads: &[ThreadId]) -> Result<()> {
    for sql in [
        format!(
            "INSERT OR IGNORE INTO deleted_threads
             SELECT id, created_at FROM threads WHERE id IN ({FAMILIES})"
        ),
        // A session stays if its agent can't delete it, or if a thread that stays has it too.
        format!(
            "INSERT INTO deleted_sessions SELECT DISTINCT id, agent FROM sessions AS own
             WHERE thread_id IN ({FAMILIES}) AND (deletable IS NOT 0 OR agent = '{built_in}')
               AND NOT EXISTS (SELECT 1 FROM sessions WHERE id = own.id AND agent IS own.agent
                               AND thread_id NOT IN ({FAMILIES}))",
            built_in = BUILT_IN_AGENT
        ),
    ] {
        db.execute(&sql, [to_json(&threads)?])?;
    }
    delete_rows(db, threads)?;
    db.execute("DELETE FROM thread_numbers WHERE thread_id NOT IN (SELECT id FROM threads)", [])?;
    Ok(())
}

/// Deletes the threads' rows in a database of any format version, such as a backup. Foreign keys
/// and triggers delete the entries, attachments, cards, grants and indexed words.
pub fn delete_rows(db: &Connection, threads: &[ThreadId]) -> Result<()> {
    let own_tab = "EXISTS (SELECT 1 FROM json_each(?1) WHERE value IN (thread_id, subagent))";
    for sql in [
        format!(
            "DELETE FROM open_tabs WHERE address IN (SELECT address FROM tabs WHERE {own_tab})"
        ),
        format!("DELETE FROM tab_records WHERE {own_tab}"),
        format!("DELETE FROM threads WHERE id IN ({FAMILIES})"),
    ] {
        db.execute(&sql, [to_json(&threads)?])?;
    }
    Ok(())
}

/// Removes the deleted words from the search index, and then compacts the file.
pub fn purge(db: &Connection) -> Result<()> {
    db.execute("INSERT INTO words (words) VALUES ('optimize')", [])?;
    compact(db)
}

/// Writes a database anew and empties its log. Deleted rows otherwise linger in free pages, in the
/// unused parts of other pages, and in the log. It can't run inside a transaction.
#[tracing::instrument(skip_all)]
pub fn compact(db: &Connection) -> Result<()> {
    db.execute_batch("VACUUM")?;
    let is_busy = db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get("busy"))?;
    if is_busy {
        return Err(Error::StorageFailed { cause: Phrase::new("cause-database-read").into() });
    }
    Ok(())
}

/// Returns the deleted threads whose clean-up is unfinished.
pub fn threads(db: &Connection) -> Result<Vec<DeletedThread>> {
    let mut query = db.prepare("SELECT id, created_at FROM deleted_threads")?;
    Ok(query.query_map([], read_thread)?.collect::<Result<_, _>>()?)
}

fn read_thread(row: &rusqlite::Row<'_>) -> rusqlite::Result<DeletedThread> {
    Ok(DeletedThread { id: ThreadId(row.get("id")?), created: row.get("created_at")? })
}

/// Returns the sessions that their agents have yet to delete.
pub fn sessions(db: &Connection) -> Result<Vec<DeletedSession>> {
    let mut query = db.prepare("SELECT id, agent FROM deleted_sessions")?;
    let rows = query
        .query_map([], |row| Ok(DeletedSession { id: row.get("id")?, agent: row.get("agent")? }))?;
    Ok(rows.collect::<Result<_, _>>()?)
}

/// Records that no file of the data folder holds the text of a deleted thread.
pub fn mark_threads_erased(db: &Connection) -> Result<()> {
    db.execute("DELETE FROM deleted_threads", [])?;
    db.execute("DELETE FROM deleted_sessions WHERE agent = ?1", [BUILT_IN_AGENT])?;
    Ok(())
}

/// Records that nothing is left to do about a deleted thread's session.
pub fn mark_session_erased(db: &Connection, session: &DeletedSession) -> Result<()> {
    let sql = "DELETE FROM deleted_sessions WHERE id = ?1 AND agent IS ?2";
    db.execute(sql, (&session.id, &session.agent))?;
    Ok(())
}

/// Returns the agents that may have a session of the threads, each with whether the ids of all
/// those sessions are known. The id is unknown for a session that began in an agent's terminal UI
/// under an id of the agent's choosing.
pub fn agents_of(db: &Connection, threads: &[ThreadId]) -> Result<Vec<(Option<String>, bool)>> {
    let mut query = db.prepare(
        "SELECT name, min(known) FROM (
             SELECT coalesce(sessions.agent, iif(json_valid(threads.agent), threads.agent ->> 'id')) AS name,
                    sessions.id NOT NULL AS known
             FROM threads LEFT JOIN sessions ON thread_id = threads.id
             WHERE threads.id IN (SELECT value FROM json_each(?1))
               AND (away_since NOT NULL OR session != 'null' OR sessions.id NOT NULL
                    AND EXISTS (SELECT 1 FROM entries WHERE thread_id = threads.id))
         ) GROUP BY name",
    )?;
    let rows = query.query_map([to_json(&threads)?], |row| Ok((row.get(0)?, row.get(1)?)))?;
    Ok(rows.collect::<Result<_, _>>()?)
}

/// Returns the other threads that began as a summary of one of these.
pub fn continuations(db: &Connection, threads: &[ThreadId]) -> Result<Vec<ThreadId>> {
    let mut query = db.prepare(
        "WITH RECURSIVE line (id) AS (
             SELECT value FROM json_each(?1)
             UNION SELECT threads.id FROM threads JOIN line ON origin_id = line.id
         ) SELECT id FROM line WHERE id NOT IN (SELECT value FROM json_each(?1))",
    )?;
    let rows = query.query_map([to_json(&threads)?], |row| row.get(0).map(ThreadId))?;
    Ok(rows.collect::<Result<_, _>>()?)
}
