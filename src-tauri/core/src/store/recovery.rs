//! Backups of the database, and starting from one when the database is damaged.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::{DataFolder, now};
use crate::{Error, Result};

/// The latest first.
const BACKUPS: [&str; 2] = ["latest.db", "previous.db"];
/// Left by a backup that met damage, so that the next start looks at every page.
const SUSPECT: &str = "suspect";
/// A larger database would slow the start, so there it is the backups that read every page.
const CHECKED_BYTES: u64 = 8 << 20;

/// Sets a damaged database aside and puts its latest good backup in its place. Gives what to tell
/// the user, if there was damage.
pub fn recover(data: &DataFolder) -> Result<Option<Error>> {
    let (database, suspect) = (data.database(), data.backups().join(SUSPECT));
    let Ok(size) = database.metadata().map(|it| it.len()) else { return Ok(None) };
    let mut backups = BACKUPS.iter().map(|name| data.backups().join(name)).filter(|it| it.exists());
    let found = match damage(&database, size <= CHECKED_BYTES || suspect.exists()) {
        // SQLite takes an empty file for a new database.
        None if size == 0 && backups.clone().next().is_some() => {
            Some(crate::locale::say("cause-empty-file", &[]))
        }
        found => found,
    };
    let _ = fs::remove_file(suspect);
    let Some(cause) = found else { return Ok(None) };

    let unusable = |error: io::Error| data.unusable(error);
    let backup = backups.find(|backup| damage(backup, true).is_none());
    let restored = with_ending(&database, ".restored");
    if let Some(backup) = &backup {
        fs::copy(backup, &restored).map_err(unusable)?;
    }
    let kept = data.path().join(format!("sightline-damaged-{}.db", now()));
    // The log first: beside another database it would be applied to that.
    for ending in ["-wal", "-shm", ""] {
        if with_ending(&database, ending).exists() {
            fs::rename(with_ending(&database, ending), with_ending(&kept, ending))
                .map_err(unusable)?;
        }
    }
    let file = kept.display().to_string();
    let Some(backup) = backup else { return Ok(Some(Error::DatabaseLost { cause, file })) };
    fs::rename(restored, database).map_err(unusable)?;
    let age = backup.metadata().and_then(|it| it.modified()).ok().and_then(|it| it.elapsed().ok());
    let minutes = age.unwrap_or_default().as_secs() / 60;
    Ok(Some(Error::DatabaseRestored { cause, file, minutes }))
}

/// What SQLite finds wrong. A file that merely can't be opened isn't damaged.
fn damage(path: &Path, every_page: bool) -> Option<String> {
    let check = || {
        let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        // Closing would otherwise write to the file.
        db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        let sql = match every_page {
            true => "PRAGMA quick_check(1)",
            false => "SELECT 'ok', count(*) FROM sqlite_schema",
        };
        db.query_row(sql, [], |row| row.get::<_, String>(0))
    };
    match check() {
        Ok(verdict) => verdict.lines().last().filter(|it| *it != "ok").map(str::to_owned),
        Err(error) => is_damage(&error).then(|| error.to_string()),
    }
}

fn is_damage(error: &rusqlite::Error) -> bool {
    matches!(error.sqlite_error_code(), Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase))
}

/// On a connection of its own, so that writing goes on meanwhile.
pub fn back_up(data: &DataFolder) -> Result<()> {
    let unusable = |error: io::Error| data.unusable(error);
    let [latest, previous] = BACKUPS.map(|name| data.backups().join(name));
    fs::create_dir_all(data.backups()).map_err(unusable)?;
    let next = with_ending(&latest, ".next");
    File::create(&next).map_err(unusable)?;

    let copied = Connection::open_with_flags(data.database(), OpenFlags::SQLITE_OPEN_READ_ONLY)
        .and_then(|db| {
            db.execute("VACUUM INTO CAST(?1 AS TEXT)", [next.as_os_str().as_encoded_bytes()])
        });
    if let Err(error) = copied {
        let _ = fs::remove_file(next);
        if !is_damage(&error) {
            return Err(error.into());
        }
        File::create(data.backups().join(SUSPECT)).map_err(unusable)?;
        return Err(Error::DatabaseDamaged { cause: error.to_string() });
    }
    File::options().write(true).open(&next).and_then(|it| it.sync_all()).map_err(unusable)?;
    if latest.exists() {
        fs::rename(&latest, previous).map_err(unusable)?;
    }
    fs::rename(next, latest).map_err(unusable)
}

fn with_ending(path: &Path, ending: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(ending);
    path.into()
}
