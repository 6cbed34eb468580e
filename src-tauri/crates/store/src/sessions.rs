//! The `sessions` table: the conversations that agents keep for each thread.

use rusqlite::Connection;
use sightline_model::{Result, ThreadId};

/// Records a session that an agent has just opened. This comes before any prompt, because an agent
/// also keeps a message that it never answers.
pub fn add(
    db: &Connection,
    thread: &ThreadId,
    session: &str,
    agent: &str,
    deletable: bool,
) -> Result<()> {
    db.execute(
        "INSERT INTO sessions (thread_id, id, agent) VALUES (?1, ?2, ?3)
         ON CONFLICT DO UPDATE SET agent = excluded.agent",
        (&thread.0, session, agent),
    )?;
    let sql = "UPDATE sessions SET deletable = ?2 WHERE agent = ?1 AND deletable IS NOT ?2";
    db.execute(sql, (agent, deletable))?;
    Ok(())
}

/// Whether the agent offered to delete sessions when it last started, if that is known.
pub fn are_deletable(db: &Connection, agent: Option<&str>) -> Result<Option<bool>> {
    let sql = "SELECT max(deletable) FROM sessions WHERE agent = ?1";
    Ok(db.query_row(sql, [agent], |row| row.get(0))?)
}

/// Returns the ids of all sessions that belong to a thread.
pub fn all(db: &Connection) -> Result<Vec<String>> {
    let mut query = db.prepare("SELECT id FROM sessions")?;
    Ok(query.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
}
