//! Opens the database: refuses a newer one, backs an older one up and migrates it.

use sightline_model::Cause;
use std::path::Path;
use std::time::Duration;

use rusqlite::backup::Backup;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags};
use rusqlite_migration::{M, Migrations};
use sightline_files::DataFolder;
use sightline_model::{Error, Result};
use url::Url;

use crate::recovery;

/// One for each format version. A released one is never edited.
const MIGRATIONS: &[M<'static>] = &[
    M::up(include_str!("migrations/1-initial.sql")),
    M::up(include_str!("migrations/2-trust-and-guardrails.sql")),
    M::up(include_str!("migrations/3-review-and-worktrees.sql")),
    M::up(include_str!("migrations/4-deletion-search-and-drafts.sql")),
    M::up(concat!(
        include_str!("migrations/5-clients.sql"),
        include_str!("migrations/5-turns.sql")
    )),
];
pub(crate) const FORMAT: usize = MIGRATIONS.len();
/// In WAL mode, NORMAL loses nothing when the process is killed and never corrupts the file.
/// It spares a sync for every keystroke of a draft.
const SETTINGS: &str =
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON";

/// With the reason, if it can only be read until the next start.
pub(crate) fn connect(data: &DataFolder) -> Result<(Connection, Option<Error>)> {
    let (format, connection, frozen) = as_it_is(data)?;
    if (1..FORMAT).contains(&format) {
        recovery::back_up_format(data, format)?;
    }
    Ok((migrated(connection, data)?, frozen))
}

/// Opens a database that this run has just written.
pub(crate) fn reconnect(path: &Path) -> Result<Connection> {
    let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    db.execute_batch(SETTINGS)?;
    Ok(db)
}

/// An older version may be running on the file, so an older format is migrated in a copy.
pub(crate) fn connect_to_read(data: &DataFolder) -> Result<Connection> {
    let (format, stored, _) = as_it_is(data)?;
    if format == FORMAT {
        return migrated(stored, data);
    }
    let mut copy = Connection::open_in_memory()?;
    Backup::new(&stored, &mut copy)?.run_to_completion(i32::MAX, Duration::ZERO, None)?;
    migrated(copy, data)
}

fn as_it_is(data: &DataFolder) -> Result<(usize, Connection, Option<Error>)> {
    let path = data.database();
    let with_format = |db: Connection| Ok((format_of(&db)?, db));
    let ((format, connection), frozen) = match Connection::open(&path).and_then(with_format) {
        Ok(opened) => (opened, None),
        Err(error) => {
            let opened = without_log(&path, &error).and_then(|db| with_format(db).ok());
            let Some(opened) = opened else { return Err(unusable(data, error)) };
            (opened, Some(Error::StorageFrozen { cause: error.into() }))
        }
    };
    if format > FORMAT {
        return Err(Error::DatabaseNewer { path: path.display().to_string() });
    }
    Ok((format, connection, frozen))
}

fn migrated(mut db: Connection, data: &DataFolder) -> Result<Connection> {
    db.execute_batch(SETTINGS).map_err(|e| unusable(data, e))?;
    Migrations::from_slice(MIGRATIONS).to_latest(&mut db).map_err(|e| unusable(data, e))?;
    write_on_close(&db, true)?;
    Ok(db)
}

fn unusable(data: &DataFolder, cause: impl Into<Cause>) -> Error {
    Error::DatabaseUnusable { path: data.database().display().to_string(), cause: cause.into() }
}

/// Comes before anything else in the folder is read: to this version, a newer one's files can look damaged.
pub fn refuse_newer(data: &DataFolder) -> Result<()> {
    let path = data.database();
    let opened = Connection::open_with_flags(&path, OpenFlags::SQLITE_OPEN_READ_WRITE);
    match opened.and_then(|db| format_of(&db)) {
        Ok(format) if format > FORMAT => {
            Err(Error::DatabaseNewer { path: path.display().to_string() })
        }
        _ => Ok(()),
    }
}

/// From here on closing leaves the file as it is, until `write_on_close` says otherwise.
pub fn format_of(db: &Connection) -> rusqlite::Result<usize> {
    write_on_close(db, false)?;
    Ok(db.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))? as usize)
}

/// Whether closing moves what the log holds into the file.
pub fn write_on_close(db: &Connection, write: bool) -> rusqlite::Result<()> {
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !write).map(drop)
}

/// Even reading needs two files beside the database, which a full or read-only disk may refuse.
/// While its log is empty the database is whole without them.
fn without_log(path: &Path, error: &rusqlite::Error) -> Option<Connection> {
    use ErrorCode::{CannotOpen, DiskFull, ReadOnly, SystemIoFailure};
    let is_refused =
        matches!(error.sqlite_error_code()?, CannotOpen | DiskFull | ReadOnly | SystemIoFailure);
    let is_logged = recovery::with_ending(path, "-wal").metadata().is_ok_and(|it| it.len() > 0);
    let address = Url::from_file_path(path).ok().filter(|_| is_refused && !is_logged)?;
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    Connection::open_with_flags(format!("{address}?immutable=1"), flags).ok()
}
