//! Backups of the database, and starting from one when the database is damaged.

use sightline_model::Cause;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::backup::Backup;
use rusqlite::{Connection, OpenFlags};
use sightline_files::DataFolder;
use sightline_locale::Phrase;
use sightline_model::{Error, Result, is_damage};
use sightline_support::now;

use crate::opening::{FORMAT, format_of, write_on_close};

/// The latest first.
const BACKUPS: [&str; 2] = ["latest.db", "previous.db"];
/// A larger database would slow the start, so there it is the backups that read every page.
const CHECKED_BYTES: u64 = 8 << 20;

const HEADER: &str = "SELECT 'ok', count(*) FROM sqlite_schema";
const EVERY_PAGE: &str = "PRAGMA quick_check(1)";
const EVERY_INDEX: &str = "PRAGMA integrity_check(1)";

/// Sets a damaged database aside and puts its latest good backup in its place. Gives what to tell
/// the user, if there was damage.
pub fn recover(data: &DataFolder) -> Result<Option<Error>> {
    let database = data.database();
    let unusable = |error: io::Error| data.unusable(error);
    let before_migrations = (1..FORMAT).rev().map(name_for_format);
    let names = BACKUPS.map(str::to_owned).into_iter().chain(before_migrations);
    let mut backups = names.map(|name| data.backups().join(name)).filter(|it| it.exists());
    if !database.exists() && backups.clone().next().is_some() {
        File::create_new(&database).map_err(unusable)?;
    }
    let Ok(size) = database.metadata().map(|it| it.len()) else { return Ok(None) };
    let check = if size <= CHECKED_BYTES { EVERY_PAGE } else { HEADER };
    let found = match examine(&database, FORMAT, check) {
        // SQLite takes an empty file for a new database.
        None if size == 0 && backups.clone().next().is_some() => {
            Some(Phrase::new("cause-empty-file").into())
        }
        found => found,
    };
    let Some(cause) = found else { return Ok(None) };

    let is_good = |backup: &PathBuf| {
        backup.metadata().is_ok_and(|it| it.len() > 0)
            && damage(backup, FORMAT, EVERY_INDEX).is_none()
    };
    let backup = backups.find(is_good);
    let restored = with_ending(&database, ".restored");
    if let Some(backup) = &backup {
        fs::copy(backup, &restored).map_err(unusable)?;
    }
    let file = set_aside(&database).map_err(unusable)?;
    let Some(backup) = backup else { return Ok(Some(Error::DatabaseLost { cause, file })) };
    fs::rename(restored, database).map_err(unusable)?;
    let age = backup.metadata().and_then(|it| it.modified()).ok().and_then(|it| it.elapsed().ok());
    let minutes = age.unwrap_or_default().as_secs() / 60;
    Ok(Some(Error::DatabaseRestored { cause, file, minutes }))
}

/// For a database that has no backup. Gives what is wrong with it, and where it now is.
pub fn set_aside_if_damaged(path: &Path, format: usize) -> io::Result<Option<(Cause, String)>> {
    examine(path, format, HEADER).map(|cause| Ok((cause, set_aside(path)?))).transpose()
}

/// Has the next start look at all of a database that has shown damage.
pub fn suspect(path: &Path) {
    if let Err(error) = File::create(with_ending(path, ".suspect")) {
        tracing::error!(%error, "a damaged database was not marked");
    }
}

fn examine(path: &Path, format: usize, usual_check: &str) -> Option<Cause> {
    let mark = with_ending(path, ".suspect");
    let found = damage(path, format, if mark.exists() { EVERY_INDEX } else { usual_check });
    if found.is_none() {
        let _ = fs::remove_file(mark);
    }
    found
}

/// What SQLite finds wrong. A file that merely can't be opened isn't damaged, and one that is newer
/// than `format` is not ours to judge.
fn damage(path: &Path, format: usize, check: &str) -> Option<Cause> {
    let run = || {
        let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        match format_of(&db)? > format {
            true => Ok(String::new()),
            false => db.query_row(check, [], |row| row.get::<_, String>(0)),
        }
    };
    match run() {
        Ok(verdict) => verdict.lines().last().filter(|it| *it != "ok").map(Cause::from),
        Err(error) => is_damage(&error).then(|| error.into()),
    }
}

/// Gives its new path.
fn set_aside(path: &Path) -> io::Result<String> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let kept = path.with_file_name(format!("{name}-damaged-{}.db", now()));
    // The log first: beside another database it would be applied to that.
    for ending in ["-wal", "-shm", ""] {
        if with_ending(path, ending).exists() {
            fs::rename(with_ending(path, ending), with_ending(&kept, ending))?;
        }
    }
    let _ = fs::remove_file(with_ending(path, ".suspect"));
    Ok(kept.display().to_string())
}

pub fn back_up(data: &DataFolder) -> Result<()> {
    let unusable = |error: io::Error| data.unusable(error);
    let [latest, previous] = BACKUPS.map(|name| data.backups().join(name));
    let next = copy(data, &latest)?;
    if latest.exists() {
        fs::rename(&latest, previous).map_err(unusable)?;
    }
    fs::rename(next, latest).map_err(unusable)
}

/// Before a migration. It is kept for good, since the release before can still open it.
pub(crate) fn back_up_format(data: &DataFolder, format: usize) -> Result<()> {
    let backup = data.backups().join(name_for_format(format));
    fs::rename(copy(data, &backup)?, backup).map_err(|error| data.unusable(error))
}

fn name_for_format(format: usize) -> String {
    format!("format-{format}.db")
}

/// Gives a whole copy beside `backup`. It reads on a connection of its own, so that writing goes on.
fn copy(data: &DataFolder, backup: &Path) -> Result<PathBuf> {
    let unusable = |error: io::Error| data.unusable(error);
    fs::create_dir_all(data.backups()).map_err(unusable)?;
    let next = with_ending(backup, ".next");
    File::create(&next).map_err(unusable)?;

    let copied = Connection::open_with_flags(data.database(), OpenFlags::SQLITE_OPEN_READ_ONLY)
        .and_then(|db| {
            db.execute("VACUUM INTO CAST(?1 AS TEXT)", [next.as_os_str().as_encoded_bytes()])
        });
    if let Err(error) = copied {
        let _ = fs::remove_file(next);
        if is_damage(&error) {
            suspect(&data.database());
        }
        return Err(error.into());
    }
    File::options().write(true).open(&next).and_then(|it| it.sync_all()).map_err(unusable)?;
    Ok(next)
}

/// Copies an open database to `path`, where its own file has gone or has lost its log. `db` must
/// be closed next, and then leaves the new file alone.
pub fn write_again(db: &Connection, path: &Path) -> Result<()> {
    let next = with_ending(path, ".restored");
    let failed = Error::file_failed::<io::Error>("save", path);
    let write = || {
        File::create(&next).map_err(&failed)?;
        let mut copy = Connection::open(&next)?;
        Backup::new(db, &mut copy)?.run_to_completion(i32::MAX, Duration::ZERO, None)?;
        copy.close().map_err(|(_, error)| error)?;
        File::options().write(true).open(&next).and_then(|it| it.sync_all()).map_err(&failed)?;
        write_on_close(db, false)?;
        // The old log would be applied to the new file.
        for log in ["-wal", "-shm"].map(|ending| with_ending(path, ending)) {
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

pub fn with_ending(path: &Path, ending: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(ending);
    path.into()
}
