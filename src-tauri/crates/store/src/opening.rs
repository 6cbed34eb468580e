//! Opens the database: refuses a newer one, backs an older one up and migrates it.

use std::path::Path;
use std::time::Duration;

use rusqlite::backup::Backup;
use rusqlite::{Connection, ErrorCode, OpenFlags};
use sightline_files::DataFolder;
use sightline_model::{Cause, Error, Result};
use url::Url;

use crate::recovery;
use crate::schema::{self, FORMAT};
pub use crate::schema::{format_version, set_checkpoint_on_close};

/// The settings of every connection. In WAL mode, `synchronous = NORMAL` loses nothing when the
/// process is killed and never corrupts the file. It spares a sync for every keystroke of a draft.
const SETTINGS: &str =
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON";

/// Opens and migrates the database. The error in the result, if any, says why it is read-only until
/// the next start.
#[tracing::instrument(skip_all)]
pub(crate) fn connect(data: &DataFolder) -> Result<(Connection, Option<Error>)> {
    let (format, connection, read_only_reason) = open_unmigrated(data)?;
    if (1..FORMAT).contains(&format) {
        tracing::info!(from = format, to = FORMAT, "migrating the database");
        recovery::back_up_format(data, format)?;
    }
    Ok((migrate(connection, data)?, read_only_reason))
}

/// Opens a database that this run has just written.
pub(crate) fn reconnect(path: &Path) -> Result<Connection> {
    let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    db.execute_batch(SETTINGS)?;
    Ok(db)
}

/// Opens the database for reading. An older release may be running on the file, so an older format
/// is migrated in a copy.
pub(crate) fn connect_to_read(data: &DataFolder) -> Result<Connection> {
    let (format, stored, _) = open_unmigrated(data)?;
    if format == FORMAT {
        return migrate(stored, data);
    }
    let mut copy = Connection::open_in_memory()?;
    Backup::new(&stored, &mut copy)?.run_to_completion(i32::MAX, Duration::ZERO, None)?;
    migrate(copy, data)
}

/// Returns the file's format version, a connection, and the reason if that is read-only.
fn open_unmigrated(data: &DataFolder) -> Result<(usize, Connection, Option<Error>)> {
    let path = data.database();
    let with_format = |db: Connection| Ok((format_version(&db)?, db));
    let ((format, connection), read_only_reason) =
        match Connection::open(&path).and_then(with_format) {
            Ok(opened) => (opened, None),
            Err(error) => {
                let opened = open_without_log(&path, &error).and_then(|db| with_format(db).ok());
                let Some(opened) = opened else { return Err(unusable(data, error)) };
                (opened, Some(Error::StorageFrozen { cause: error.into() }))
            }
        };
    if format > FORMAT {
        return Err(Error::DatabaseNewer { path: path.display().to_string() });
    }
    Ok((format, connection, read_only_reason))
}

fn migrate(mut db: Connection, data: &DataFolder) -> Result<Connection> {
    db.execute_batch(SETTINGS).map_err(|error| unusable(data, error))?;
    schema::migrate_to_latest(&mut db).map_err(|error| unusable(data, error))?;
    set_checkpoint_on_close(&db, true)?;
    Ok(db)
}

fn unusable(data: &DataFolder, cause: impl Into<Cause>) -> Error {
    Error::DatabaseUnusable { path: data.database().display().to_string(), cause: cause.into() }
}

/// Fails if a newer release wrote the database. Call this before reading anything else in the data
/// folder, because a newer release's files can look damaged.
pub fn refuse_newer(data: &DataFolder) -> Result<()> {
    let path = data.database();
    let opened = Connection::open_with_flags(&path, OpenFlags::SQLITE_OPEN_READ_WRITE);
    match opened.and_then(|db| format_version(&db)) {
        Ok(format) if format > FORMAT => {
            Err(Error::DatabaseNewer { path: path.display().to_string() })
        }
        _ => Ok(()),
    }
}

/// Opens the database read-only, after `error` kept it from opening in the usual way.
///
/// Even reading needs two files beside the database, which a full or read-only disk may refuse.
/// While its log is empty, the database is complete without them.
fn open_without_log(path: &Path, error: &rusqlite::Error) -> Option<Connection> {
    use ErrorCode::{CannotOpen, DiskFull, ReadOnly, SystemIoFailure};
    let is_refused =
        matches!(error.sqlite_error_code()?, CannotOpen | DiskFull | ReadOnly | SystemIoFailure);
    let has_log = recovery::with_suffix(path, "-wal").metadata().is_ok_and(|log| log.len() > 0);
    if !is_refused || has_log {
        return None;
    }
    let address = Url::from_file_path(path).ok()?;
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    Connection::open_with_flags(format!("{address}?immutable=1"), flags).ok()
}
