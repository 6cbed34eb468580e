//! `open_tabs`, which says where each tab is, and `tab_records`, which says what it is.

use rusqlite::{Connection, OptionalExtension, Row};
use sightline_model::{Place, ProjectId, Result, ThreadId, ThreadSummary};
use sightline_support::now;

use crate::database::{from_json, to_json};
use crate::tab_identity::Identity;
use crate::threads;

const KEPT_MILLISECONDS: i64 = 30 * 24 * 60 * 60 * 1000;
/// Later than every other record's, so that the order of closing is never in doubt.
const LATEST: &str = "max(?2, (SELECT coalesce(max(updated_at), 0) + 1 FROM tab_records))";

/// Brings the thread's tab to the front, making one at the end if it has none.
pub fn select(db: &Connection, thread: &ThreadId) -> Result<()> {
    db.execute(
        "INSERT INTO open_tabs (address, position, selection)
         VALUES (?1, (SELECT coalesce(max(position), 0) + 1 FROM open_tabs),
                     (SELECT coalesce(max(selection), 0) + 1 FROM open_tabs))
         ON CONFLICT (address) DO UPDATE SET selection = excluded.selection",
        [write_record(db, thread)?],
    )?;
    Ok(())
}

/// Gives the thread a tab at the end, behind every tab that has been selected.
pub fn add_behind(db: &Connection, thread: &ThreadId) -> Result<()> {
    db.execute(
        "INSERT INTO open_tabs (address, position, selection)
         VALUES (?1, (SELECT coalesce(max(position), 0) + 1 FROM open_tabs), 0)
         ON CONFLICT DO NOTHING",
        [write_record(db, thread)?],
    )?;
    Ok(())
}

/// Brings the record of the thread's tab up to date, if it is open.
pub fn refresh(db: &Connection, thread: &ThreadId) -> Result<()> {
    if is_open(db, thread)? {
        write_record(db, thread)?;
    }
    Ok(())
}

/// Gives the tab's address, which changes with the thread's agent and the project's folder.
fn write_record(db: &Connection, thread: &ThreadId) -> Result<String> {
    let summary = threads::summary(db, thread)?;
    let (identity, command) = (Identity::of(&summary), command(db, thread)?);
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
            identity.subagent.map(|it| it.0),
            to_json(&command)?,
            summary.title,
            to_json(&summary.activity)?,
            now(),
        ))?;
    Ok(address)
}

pub fn is_open(db: &Connection, thread: &ThreadId) -> Result<bool> {
    Ok(db.prepare_cached("SELECT 1 FROM tabs WHERE shown = ?1")?.exists([&thread.0])?)
}

/// What the thread's open terminal tab runs, once that is settled.
pub fn command(db: &Connection, thread: &ThreadId) -> Result<Option<Vec<String>>> {
    let mut query = db.prepare_cached("SELECT command FROM tabs WHERE shown = ?1")?;
    Ok(query.query_row([&thread.0], |row| from_json(row, "command")).optional()?.flatten())
}

pub fn set_command(db: &Connection, thread: &ThreadId, command: Option<Vec<String>>) -> Result<()> {
    let sql = "UPDATE tab_records SET command = ?2 WHERE shown = ?1";
    db.execute(sql, (&thread.0, to_json(&command)?))?;
    Ok(())
}

/// The number of the front tab's selection, which is 0 if it was never selected.
pub fn selection(db: &Connection) -> Result<u32> {
    Ok(db.query_row("SELECT coalesce(max(selection), 0) FROM open_tabs", [], |row| row.get(0))?)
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

/// The record stays, for reopening.
pub fn close(db: &Connection, thread: &ThreadId) -> Result<()> {
    let touch = format!("UPDATE tab_records SET updated_at = {LATEST} WHERE shown = ?1");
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

/// In their order, each with the title and the activity of its record.
pub fn all(db: &Connection) -> Result<Vec<ThreadSummary>> {
    threads::summaries(db, "tabs", "WHERE address NOT NULL ORDER BY position", [])
}

/// The tab selected last: of one project, or of all.
pub fn last_selected(
    db: &Connection,
    project: Option<ProjectId>,
    wanted: impl Fn(&ThreadSummary) -> bool,
) -> Result<Option<ThreadId>> {
    let clauses = "WHERE address NOT NULL AND (?1 IS NULL OR project_id = ?1)
                   ORDER BY selection DESC, position";
    let tabs = threads::summaries(db, "tabs", clauses, [project.map(|id| id.0)])?;
    Ok(tabs.into_iter().find(wanted).map(|tab| tab.id))
}

pub fn last_closed(db: &Connection) -> Result<Option<ThreadId>> {
    let sql = "SELECT shown FROM tab_records JOIN threads ON id = shown
               WHERE key NOT IN (SELECT key FROM tabs) ORDER BY tab_records.updated_at DESC LIMIT 1";
    Ok(db.query_row(sql, [], |row| row.get(0).map(ThreadId)).optional()?)
}

/// Closes each tab whose record is missing or wrong, and gives its thread if that is known.
pub fn close_invalid(db: &Connection) -> Result<Vec<Option<ThreadSummary>>> {
    let mut closed = Vec::new();
    for (key, thread) in invalid(db, "SELECT * FROM tabs ORDER BY position")? {
        db.execute("DELETE FROM tab_records WHERE key = ?1", [key])?;
        closed.push(Some(threads::summary(db, &thread).ok()));
    }
    let sql = "DELETE FROM open_tabs WHERE address NOT IN (SELECT address FROM tabs)";
    closed.resize(db.execute(sql, [])?, None);
    Ok(closed.into_iter().map(Option::flatten).collect())
}

/// Deletes the closed tabs' records that are invalid, or 30 days old.
pub fn prune(db: &Connection) -> Result<()> {
    const CLOSED: &str = "FROM tab_records WHERE key NOT IN (SELECT key FROM tabs)";
    for (key, _) in invalid(db, &format!("SELECT * {CLOSED}"))? {
        db.execute("DELETE FROM tab_records WHERE key = ?1", [key])?;
    }
    let mut old = db.prepare(&format!("DELETE {CLOSED} AND updated_at < ?1 RETURNING shown"))?;
    let old = old.query_map([now() - KEPT_MILLISECONDS], |row| row.get(0).map(ThreadId))?;
    for thread in old.collect::<Result<Vec<_>, _>>()? {
        // A terminal that left no conversation was only kept so that it could be reopened.
        threads::delete_if_blank(db, &thread, &[Place::Terminal, Place::Shell])?;
    }
    Ok(())
}

/// Of the records that `sql` gives, the key and the thread of each that doesn't fit its thread.
fn invalid(db: &Connection, sql: &str) -> Result<Vec<(String, ThreadId)>> {
    let check = |row: &Row<'_>| {
        let key: String = row.get("key")?;
        let stored = Identity {
            project_hash: row.get("project_hash")?,
            project_path: row.get("project_path")?,
            thread_identity: row.get("identity")?,
            thread: ThreadId(row.get("thread_id")?),
            subagent: row.get::<_, Option<_>>("subagent")?.map(ThreadId),
        };
        let command = from_json::<Option<Vec<String>>>(row, "command");
        let valid = key == stored.key()
            && command.is_ok_and(|command| command.is_none_or(|words| !words.is_empty()))
            && threads::summary(db, stored.shown()).is_ok_and(|it| Identity::of(&it) == stored);
        Ok((!valid).then(|| (key, stored.shown().clone())))
    };
    let mut query = db.prepare(sql)?;
    Ok(query.query_map([], check)?.filter_map(Result::transpose).collect::<Result<_, _>>()?)
}
