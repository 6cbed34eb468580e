//! The two age limits: one for records, and a shorter one for the copies of secret files.

use rusqlite::Connection;
use sightline_model::{ChangeRecordId, Result, Uncovered, UncoveredReason};
use sightline_support::now;

use crate::secrets::contains_secret;
use crate::storage::blob_store::BlobStore;
use crate::storage::format::PathChange;
use crate::storage::records;

/// How long records are kept. Only days on which the app ran are counted, so that a clock that
/// jumps ahead costs one day.
pub const DAYS_KEPT: i64 = 30;
/// How long the copies of secret files are kept, by the wall clock.
const SECRET_DAYS_KEPT: i64 = 7;
const DAY_MILLISECONDS: i64 = 24 * 60 * 60 * 1000;

/// Notes that the app has run today, and returns the tick at which the oldest kept day began.
pub fn count_today(db: &Connection, tick: i64) -> Result<i64> {
    let add_today = "INSERT INTO days SELECT ?1, ?2
                     WHERE ?2 IS NOT (SELECT date FROM days ORDER BY at DESC LIMIT 1)";
    db.execute(add_today, (tick, now() / DAY_MILLISECONDS))?;
    let sql = "SELECT coalesce((SELECT at FROM days ORDER BY at DESC LIMIT 1 OFFSET ?1), 0)";
    let oldest_kept = db.query_row(sql, [DAYS_KEPT], |row| row.get(0))?;
    db.execute("DELETE FROM days WHERE at < ?1", [oldest_kept])?;
    Ok(oldest_kept)
}

/// Takes the files that hold secrets out of the records that are too old, or so far in the future
/// that their age is unknown. Returns whether there were any such files.
pub fn expire_secrets(store: &BlobStore) -> Result<bool> {
    let sql = "SELECT id FROM records
               WHERE ended NOT NULL AND abs(made_at - ?1) >= ?2 AND body ->> 'has_expired' IS NOT 1";
    let params = (now(), SECRET_DAYS_KEPT * DAY_MILLISECONDS);
    let old_records: Vec<i64> = store.transaction(|db| {
        Ok(db.prepare(sql)?.query_map(params, |row| row.get(0))?.collect::<Result<_, _>>()?)
    })?;
    let mut any_expired = false;
    for id in old_records.into_iter().map(ChangeRecordId) {
        let (_, mut body) = records::load(store, id)?;
        let expires = |change: &mut PathChange| !change.is_implied && holds_secret(store, change);
        for change in body.changes.extract_if(.., expires) {
            body.uncovered.push(Uncovered {
                path: change.path.to_display_string(),
                why: UncoveredReason::Expired,
            });
            any_expired = true;
        }
        body.secrets_expired = true;
        store.transaction(|db| records::set_body(db, id, &body))?;
    }
    Ok(any_expired)
}

/// Whether any version of the file holds a secret. That includes a source file with a key in it,
/// although such a file has a diff.
fn holds_secret(store: &BlobStore, change: &PathChange) -> bool {
    let mut states = change.edits.iter().flat_map(|edit| [edit.before, edit.after]);
    change.is_secret()
        || states.any(|state| store.content_of(state).is_ok_and(|bytes| contains_secret(&bytes)))
}
