//! The tabs: `open_tabs` says where each one is, `tab_records` what it shows, and `tab_selections`
//! when each device last selected it.

use rusqlite::{Connection, OptionalExtension, Row};
use sightline_model::{DeviceId, ProjectId, Result, ThreadId, ThreadKind, ThreadSummary};
use sightline_support::now;

use crate::format::{decode, encode};
use crate::tab_identity::Identity;
use crate::threads;

/// How long a closed tab can be reopened.
const KEPT_MILLISECONDS: i64 = 30 * 24 * 60 * 60 * 1000;
/// The time `?2`, raised above every other record's, so that the order of closing is never in doubt.
const LATEST_TIME: &str = "max(?2, (SELECT coalesce(max(updated_at), 0) + 1 FROM tab_records))";

/// Brings the thread's tab to the front on one device, opening it if necessary.
pub fn select(db: &Connection, device: &DeviceId, thread: &ThreadId) -> Result<()> {
    let address = open(db, thread)?;
    db.execute(
        "INSERT OR REPLACE INTO tab_selections (device, address, selection) VALUES (?1, ?2, ?3)",
        (&device.0, address, selection(db, device)? + 1),
    )?;
    Ok(())
}

/// Gives the thread a tab at the end of the row unless it has one, and returns the tab's address.
/// No device selects the tab.
pub fn open(db: &Connection, thread: &ThreadId) -> Result<String> {
    let address = write_record(db, thread)?;
    db.execute(
        "INSERT INTO open_tabs (address, position)
         VALUES (?1, (SELECT coalesce(max(position), 0) + 1 FROM open_tabs))
         ON CONFLICT DO NOTHING",
        [&address],
    )?;
    Ok(address)
}

/// Brings the record of the thread's tab up to date, if it is open.
pub fn refresh(db: &Connection, thread: &ThreadId) -> Result<()> {
    if is_open(db, thread)? {
        write_record(db, thread)?;
    }
    Ok(())
}

/// Writes the tab's record, and returns its address, which changes with the thread's agent and the project's folder.
fn write_record(db: &Connection, thread: &ThreadId) -> Result<String> {
    let summary = threads::summary(db, thread)?;
    let identity = Identity::of(&summary);
    let command = command(db, thread)?;
    let address = identity.address();
    db.execute(
        "UPDATE open_tabs SET address = ?1 WHERE address = ?2",
        (&address, summary.address),
    )?;
    db.execute(
        "DELETE FROM tab_records WHERE shown = ?1 OR key = ?2",
        (&thread.0, identity.key()),
    )?;
    db.prepare_cached("INSERT INTO tab_records VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)")?
        .execute((
            identity.key(),
            identity.project_path,
            identity.project_hash,
            identity.thread_identity,
            identity.thread.0,
            identity.subagent.map(|thread| thread.0),
            encode(&command)?,
            summary.title,
            encode(&summary.activity)?,
            now(),
        ))?;
    Ok(address)
}

pub fn is_open(db: &Connection, thread: &ThreadId) -> Result<bool> {
    Ok(db.prepare_cached("SELECT 1 FROM tabs WHERE shown = ?1")?.exists([&thread.0])?)
}

/// The command that the thread's open terminal tab runs, or `None` until that has been decided.
pub fn command(db: &Connection, thread: &ThreadId) -> Result<Option<Vec<String>>> {
    let mut query = db.prepare_cached("SELECT command FROM tabs WHERE shown = ?1")?;
    Ok(query.query_row([&thread.0], |row| decode(row, "command")).optional()?.flatten())
}

pub fn set_command(db: &Connection, thread: &ThreadId, command: Option<Vec<String>>) -> Result<()> {
    let sql = "UPDATE tab_records SET command = ?2 WHERE shown = ?1";
    db.execute(sql, (&thread.0, encode(&command)?))?;
    Ok(())
}

/// The number of the device's latest selection among the open tabs, or 0 if it has selected none of them.
pub fn selection(db: &Connection, device: &DeviceId) -> Result<u32> {
    let sql = "SELECT coalesce(max(selection), 0) FROM tab_selections WHERE device = ?1";
    Ok(db.query_row(sql, [&device.0], |row| row.get(0))?)
}

/// Puts the thread's tab at this place in the row, or at its end.
pub fn move_to(db: &Connection, thread: &ThreadId, to: usize) -> Result<()> {
    let mut tabs = all(db)?;
    let Some(from) = tabs.iter().position(|tab| tab.id == *thread) else { return Ok(()) };
    let moved = tabs.remove(from);
    tabs.insert(to.min(tabs.len()), moved);
    for (position, tab) in (1..).zip(tabs) {
        db.execute(
            "UPDATE open_tabs SET position = ?2 WHERE address = ?1",
            (tab.address, position),
        )?;
    }
    Ok(())
}

/// Closes the tab, and keeps its record so that it can be reopened.
pub fn close(db: &Connection, thread: &ThreadId) -> Result<()> {
    let touch = format!("UPDATE tab_records SET updated_at = {LATEST_TIME} WHERE shown = ?1");
    db.execute(&touch, (&thread.0, now()))?;
    let sql = "DELETE FROM open_tabs WHERE address IN (SELECT address FROM tabs WHERE shown = ?1)";
    db.execute(sql, [&thread.0])?;
    Ok(())
}

/// Closes the tab and deletes its record.
pub fn forget(db: &Connection, thread: &ThreadId) -> Result<()> {
    close(db, thread)?;
    db.execute("DELETE FROM tab_records WHERE shown = ?1", [&thread.0])?;
    Ok(())
}

/// The open tabs in their order, each with the title and the activity of its record.
pub fn all(db: &Connection) -> Result<Vec<ThreadSummary>> {
    threads::summaries(db, "tabs", "WHERE address NOT NULL ORDER BY position", [])
}

/// The wanted tab that the device selected last, in one project or in all. If the device has selected
/// none of them, this is the first in the row.
pub fn last_selected(
    db: &Connection,
    device: &DeviceId,
    project: Option<ProjectId>,
    wanted: impl Fn(&ThreadSummary) -> bool,
) -> Result<Option<ThreadSummary>> {
    let clauses = "WHERE address NOT NULL AND (?1 IS NULL OR project_id = ?1)
                   ORDER BY (SELECT selection FROM tab_selections AS selected
                             WHERE selected.device = ?2 AND selected.address = open_tabs.address) DESC,
                            position";
    let tabs = threads::summaries(db, "tabs", clauses, (project.map(|id| id.0), &device.0))?;
    Ok(tabs.into_iter().find(wanted))
}

pub fn last_closed(db: &Connection) -> Result<Option<ThreadId>> {
    let sql = "SELECT shown FROM tab_records JOIN threads ON id = shown
               WHERE key NOT IN (SELECT key FROM tabs) ORDER BY tab_records.updated_at DESC LIMIT 1";
    Ok(db.query_row(sql, [], |row| row.get(0).map(ThreadId)).optional()?)
}

/// Closes each tab whose record is missing or wrong, and returns the thread of each where that is known.
pub fn close_invalid(db: &Connection) -> Result<Vec<Option<ThreadSummary>>> {
    let mut closed = Vec::new();
    for (key, thread) in invalid_records(db, "SELECT * FROM tabs ORDER BY position")? {
        db.execute("DELETE FROM tab_records WHERE key = ?1", [key])?;
        closed.push(threads::summary(db, &thread).ok());
    }
    // This deletes every open tab without a record: the ones whose record was just deleted, and the
    // ones that never had a record and so have no known thread.
    let sql = "DELETE FROM open_tabs WHERE address NOT IN (SELECT address FROM tabs)";
    closed.resize(db.execute(sql, [])?, None);
    Ok(closed)
}

/// Deletes the closed tabs' records that are invalid, or 30 days old.
pub fn prune(db: &Connection) -> Result<()> {
    const CLOSED: &str = "FROM tab_records WHERE key NOT IN (SELECT key FROM tabs)";
    for (key, _) in invalid_records(db, &format!("SELECT * {CLOSED}"))? {
        db.execute("DELETE FROM tab_records WHERE key = ?1", [key])?;
    }
    let mut old = db.prepare(&format!("DELETE {CLOSED} AND updated_at < ?1 RETURNING shown"))?;
    let old = old.query_map([now() - KEPT_MILLISECONDS], |row| row.get(0).map(ThreadId))?;
    for thread in old.collect::<Result<Vec<_>, _>>()? {
        // A terminal that left no conversation was only kept so that it could be reopened.
        threads::delete_if_blank(db, &thread, &[ThreadKind::Terminal, ThreadKind::Shell])?;
    }
    Ok(())
}

/// Checks the records that `sql` selects, and returns the key and thread of each that doesn't fit its thread.
fn invalid_records(db: &Connection, sql: &str) -> Result<Vec<(String, ThreadId)>> {
    let check = |row: &Row<'_>| {
        let key: String = row.get("key")?;
        let stored = Identity {
            project_hash: row.get("project_hash")?,
            project_path: row.get("project_path")?,
            thread_identity: row.get("identity")?,
            thread: ThreadId(row.get("thread_id")?),
            subagent: row.get::<_, Option<_>>("subagent")?.map(ThreadId),
        };
        let command = decode::<Option<Vec<String>>>(row, "command");
        let valid = key == stored.key()
            && command.is_ok_and(|command| command.is_none_or(|words| !words.is_empty()))
            && threads::summary(db, stored.shown())
                .is_ok_and(|thread| Identity::of(&thread) == stored);
        Ok((!valid).then(|| (key, stored.shown().clone())))
    };
    let mut query = db.prepare(sql)?;
    Ok(query.query_map([], check)?.filter_map(Result::transpose).collect::<Result<_, _>>()?)
}
