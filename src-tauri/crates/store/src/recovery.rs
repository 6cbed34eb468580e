//! Backs the database up, and restores a backup when the database is damaged.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::backup::Backup;
use rusqlite::{Connection, OpenFlags};
use sightline_files::DataFolder;
use sightline_locale::Phrase;
use sightline_model::{Cause, Error, Result, is_corruption};
use sightline_support::now;

use crate::schema::{FORMAT, format_version, set_checkpoint_on_close};

/// The names of the routine backups, the latest first.
const BACKUPS: [&str; 2] = ["latest.db", "previous.db"];
/// The largest database whose every page is checked at the start. Checking a larger one would slow
/// the start, so there it is left to the backups to read every page.
const MAX_CHECKED_BYTES: u64 = 8 << 20;

const CHECK_HEADER: &str = "SELECT 'ok', count(*) FROM sqlite_schema";
const CHECK_PAGES: &str = "PRAGMA quick_check(1)";
const CHECK_INDEXES: &str = "PRAGMA integrity_check(1)";

/// Sets a damaged database aside and puts its latest good backup in its place. Returns what to tell
/// the user, if there was damage.
#[tracing::instrument(skip_all)]
pub fn recover(data: &DataFolder) -> Result<Option<Error>> {
    let database = data.database();
    let unusable = |error: io::Error| data.unusable(error);
    let before_migrations = (1..FORMAT).rev().map(name_for_format);
    let names = BACKUPS.map(str::to_owned).into_iter().chain(before_migrations);
    let mut backups = names.map(|name| data.backups().join(name)).filter(|path| path.exists());
    if !database.exists() && backups.clone().next().is_some() {
        File::create_new(&database).map_err(unusable)?;
    }
    let Ok(size) = database.metadata().map(|metadata| metadata.len()) else { return Ok(None) };
    let check = if size <= MAX_CHECKED_BYTES { CHECK_PAGES } else { CHECK_HEADER };
    let found = match examine(&database, FORMAT, check) {
        // SQLite takes an empty file for a new database.
        None if size == 0 && backups.clone().next().is_some() => {
            Some(Phrase::new("cause-empty-file").into())
        }
        found => found,
    };
    let Some(cause) = found else { return Ok(None) };

    let is_good = |backup: &PathBuf| {
        backup.metadata().is_ok_and(|metadata| metadata.len() > 0)
            && find_damage(backup, FORMAT, CHECK_INDEXES).is_none()
    };
    let backup = backups.find(is_good);
    let restored = with_suffix(&database, ".restored");
    if let Some(backup) = &backup {
        fs::copy(backup, &restored).map_err(unusable)?;
    }
    let file = set_aside(&database).map_err(unusable)?;
    let Some(backup) = backup else { return Ok(Some(Error::DatabaseLost { cause, file })) };
    fs::rename(restored, database).map_err(unusable)?;
    let modified = backup.metadata().and_then(|metadata| metadata.modified());
    let age = modified.ok().and_then(|time| time.elapsed().ok());
    let minutes = age.unwrap_or_default().as_secs() / 60;
    Ok(Some(Error::DatabaseRestored { cause, file, minutes }))
}

/// Sets aside a damaged database that has no backup. Returns what is wrong with it, and its new
/// path.
pub fn set_aside_if_damaged(path: &Path, format: usize) -> io::Result<Option<(Cause, String)>> {
    let Some(cause) = examine(path, format, CHECK_HEADER) else { return Ok(None) };
    Ok(Some((cause, set_aside(path)?)))
}

/// Marks a database that has shown damage, so that the next start checks all of it.
pub fn mark_suspect(path: &Path) {
    if let Err(error) = File::create(with_suffix(path, ".suspect")) {
        tracing::error!(%error, "a damaged database was not marked");
    }
}

/// Looks for damage with `usual_check`, or thoroughly if the database is marked as suspect.
fn examine(path: &Path, format: usize, usual_check: &str) -> Option<Cause> {
    let mark = with_suffix(path, ".suspect");
    let found = find_damage(path, format, if mark.exists() { CHECK_INDEXES } else { usual_check });
    if found.is_none() {
        // Usually there is no mark to remove.
        let _ = fs::remove_file(mark);
    }
    found
}

/// Returns what SQLite finds wrong. A file that merely can't be opened isn't damaged, and one that
/// is newer than `format` is not checked.
fn find_damage(path: &Path, format: usize, check: &str) -> Option<Cause> {
    let run = || {
        let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        if format_version(&db)? > format {
            return Ok(String::new());
        }
        db.query_row(check, [], |row| row.get::<_, String>(0))
    };
    match run() {
        Ok(report) => report.lines().last().filter(|line| *line != "ok").map(Cause::from),
        Err(error) => is_corruption(&error).then(|| error.into()),
    }
}

/// Renames a damaged database with its log, and returns its new path.
fn set_aside(path: &Path) -> io::Result<String> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let kept = path.with_file_name(format!("{name}-damaged-{}.db", now()));
    // The log moves first, because SQLite would apply it to any new database at the old path.
    for ending in ["-wal", "-shm", ""] {
        if with_suffix(path, ending).exists() {
            fs::rename(with_suffix(path, ending), with_suffix(&kept, ending))?;
        }
    }
    let _ = fs::remove_file(with_suffix(path, ".suspect"));
    Ok(kept.display().to_string())
}

/// Makes a routine backup, and keeps the one before it.
#[tracing::instrument(skip_all)]
pub fn back_up(data: &DataFolder) -> Result<()> {
    let unusable = |error: io::Error| data.unusable(error);
    let [latest, previous] = BACKUPS.map(|name| data.backups().join(name));
    let next = copy(data, &latest)?;
    if latest.exists() {
        fs::rename(&latest, previous).map_err(unusable)?;
    }
    fs::rename(next, latest).map_err(unusable)
}

/// Makes the backup before a migration. It is kept for good, since the previous release can still
/// open it.
pub(crate) fn back_up_format(data: &DataFolder, format: usize) -> Result<()> {
    let backup = data.backups().join(name_for_format(format));
    fs::rename(copy(data, &backup)?, backup).map_err(|error| data.unusable(error))
}

fn name_for_format(format: usize) -> String {
    format!("format-{format}.db")
}

/// Copies the database to a temporary name beside `backup`, and returns that path. It reads on a
/// connection of its own, so that writing can go on.
fn copy(data: &DataFolder, backup: &Path) -> Result<PathBuf> {
    let unusable = |error: io::Error| data.unusable(error);
    fs::create_dir_all(data.backups()).map_err(unusable)?;
    let next = with_suffix(backup, ".next");
    File::create(&next).map_err(unusable)?;

    let copied = Connection::open_with_flags(data.database(), OpenFlags::SQLITE_OPEN_READ_ONLY)
        .and_then(|db| {
            db.execute("VACUUM INTO CAST(?1 AS TEXT)", [next.as_os_str().as_encoded_bytes()])
        });
    if let Err(error) = copied {
        let _ = fs::remove_file(next);
        if is_corruption(&error) {
            mark_suspect(&data.database());
        }
        return Err(error.into());
    }
    sync(&next).map_err(unusable)?;
    Ok(next)
}

fn sync(path: &Path) -> io::Result<()> {
    File::options().write(true).open(path)?.sync_all()
}

/// Copies an open database to `path`, after its own file has gone or has lost its log. The caller
/// must close `db` next, which then leaves the new file alone.
pub fn rewrite(db: &Connection, path: &Path) -> Result<()> {
    let next = with_suffix(path, ".restored");
    let failed = Error::file_failed::<io::Error>("save", path);
    let write = || {
        File::create(&next).map_err(&failed)?;
        let mut copy = Connection::open(&next)?;
        Backup::new(db, &mut copy)?.run_to_completion(i32::MAX, Duration::ZERO, None)?;
        copy.close().map_err(|(_, error)| error)?;
        sync(&next).map_err(&failed)?;
        set_checkpoint_on_close(db, false)?;
        // The old log would be applied to the new file.
        for log in ["-wal", "-shm"].map(|ending| with_suffix(path, ending)) {
            if log.exists() {
                fs::remove_file(log).map_err(&failed)?;
            }
        }
        fs::rename(&next, path).map_err(&failed)
    };
    let written = write();
    if written.is_err() {
        let _ = fs::remove_file(&next);
    }
    written
}

/// Appends `suffix` to the path's file name.
pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}
