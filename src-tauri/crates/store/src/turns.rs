//! The `turns` table: one row for each turn of a thread.
//!
//! A thread has at most one open turn, which is the row without an outcome.

use rusqlite::Connection;
use sightline_model::{ChangeRecordId, Result, SentContext, ThreadId};

use crate::format::encode;

/// How a turn ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TurnOutcome {
    Finished,
    /// The user stopped the turn.
    Stopped,
    Failed,
    /// The app or the thread's tab was closed during the turn.
    Interrupted,
}

impl TurnOutcome {
    fn stored_name(self) -> &'static str {
        match self {
            Self::Finished => "finished",
            Self::Stopped => "stopped",
            Self::Failed => "failed",
            Self::Interrupted => "interrupted",
        }
    }
}

/// One step in a turn's life. Times are milliseconds since 1970, and `None` for a turn that took
/// place in the agent's terminal UI.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum TurnWrite {
    /// Opens a turn whose first entry is at `position`.
    Begin { position: u32, prompted: bool, at: Option<i64> },
    /// Notes the open turn's session, and what that session had been told before the turn.
    SetSession { session: String, sent_context: Option<SentContext> },
    /// Closes the open turn.
    End { outcome: TurnOutcome, undo_record: Option<ChangeRecordId>, at: Option<i64> },
    /// Deletes the open turn, whose message has left the transcript.
    Withdraw,
}

/// Applies one step to the thread's open turn. Call this in the transaction that writes the turn's
/// entries.
pub fn write(db: &Connection, thread: &ThreadId, step: &TurnWrite) -> Result<()> {
    match step {
        TurnWrite::Begin { position, prompted, at } => db.execute(
            "INSERT OR REPLACE INTO turns (thread_id, position, prompted, started_at)
             VALUES (?1, ?2, ?3, ?4)",
            (&thread.0, position, prompted, at),
        ),
        TurnWrite::SetSession { session, sent_context } => db.execute(
            "UPDATE turns SET session = ?2, sent_context = ?3 WHERE thread_id = ?1 AND outcome IS NULL",
            (&thread.0, session, sent_context.as_ref().map(encode).transpose()?),
        ),
        TurnWrite::End { outcome, undo_record, at } => db.execute(
            "UPDATE turns SET outcome = ?2, undo_record = ?3, ended_at = ?4
             WHERE thread_id = ?1 AND outcome IS NULL",
            (&thread.0, outcome.stored_name(), undo_record.map(|id| id.0), at),
        ),
        TurnWrite::Withdraw => {
            db.execute("DELETE FROM turns WHERE thread_id = ?1 AND outcome IS NULL", [&thread.0])
        }
    }?;
    Ok(())
}
