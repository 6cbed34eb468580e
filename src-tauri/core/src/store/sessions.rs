//! The `sessions` table: the conversations that agents keep for each thread.

use rusqlite::Connection;

use crate::Result;
use crate::agents::Ready;
use crate::threads::ThreadId;

/// Gives the work of recording a session that an agent has just opened. It comes before any prompt,
/// because an agent also keeps a message that it never answers.
pub fn noting(thread: &ThreadId, ready: &Ready) -> impl FnOnce(&Connection) -> Result<()> + use<> {
    let values = (thread.0.clone(), ready.session.clone(), ready.agent_id.clone());
    let deletable = (ready.agent_id.clone(), ready.can_delete);
    move |db| {
        db.execute(
            "INSERT INTO sessions (thread_id, id, agent) VALUES (?1, ?2, ?3)
             ON CONFLICT DO UPDATE SET agent = excluded.agent",
            values,
        )?;
        let sql = "UPDATE sessions SET deletable = ?2 WHERE agent = ?1 AND deletable IS NOT ?2";
        db.execute(sql, deletable)?;
        Ok(())
    }
}

/// Whether the agent offered to delete sessions when it last started, if that is known.
pub fn are_deletable(db: &Connection, agent: Option<&str>) -> Result<Option<bool>> {
    let sql = "SELECT max(deletable) FROM sessions WHERE agent = ?1";
    Ok(db.query_row(sql, [agent], |row| row.get(0))?)
}

/// The ids of those that a thread has.
pub fn all(db: &Connection) -> Result<Vec<String>> {
    let mut query = db.prepare("SELECT id FROM sessions")?;
    Ok(query.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
}
