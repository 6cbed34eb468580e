//! Purges the other files that can hold a thread's text: backups, damaged databases that
//! were set aside, and the built-in agent's memories.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use regex::bytes::Regex;
use rusqlite::{Connection, ErrorCode, OpenFlags};
use sightline_files::DataFolder;
use sightline_model::{Error, Result, ThreadId};
use sightline_store::recovery::with_suffix;
use sightline_store::{DeletedSession, DeletedThread, deleted};

/// The suffixes of one database's files. The main file is last, because the others are found by it.
const SUFFIXES: [&str; 4] = ["-wal", "-shm", "-journal", ""];

/// Takes the threads out of every backup, and removes the copies from which they can't be taken.
pub(super) fn purge_copies(data: &DataFolder, threads: &[DeletedThread]) -> Result<()> {
    let beside = files_in(data.path())?;
    let backups = files_in(&data.backups())?;
    // A kill that comes while a copy is being made leaves an unfinished file.
    let is_unfinished = |file: &&PathBuf| {
        [".db.next", ".db.restored"].iter().any(|ending| name_of(file).contains(ending))
    };
    for file in beside.iter().chain(&backups).filter(is_unfinished) {
        remove(file)?;
    }
    for file in damaged_copies(data, threads)? {
        remove_database(&file)?;
    }

    let ids: Vec<_> = threads.iter().map(|it| it.id.clone()).collect();
    let rescued = beside.iter().filter(|it| name_of(it).starts_with("sightline-rescued-"));
    let mut purged = Ok(());
    for copy in backups.iter().chain(rescued).filter(|it| name_of(it).ends_with(".db")) {
        purged = purged.and(purge_backup(copy, &ids));
    }
    purged
}

fn purge_backup(path: &Path, threads: &[ThreadId]) -> Result<()> {
    let modified = path.metadata().and_then(|it| it.modified());
    let mut db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    let has_threads = db.prepare("SELECT 1 FROM threads, tabs, words").map(drop);
    let purged = match has_threads {
        // The backup is empty, or has a format that this release can't edit.
        Err(error) if error.sqlite_error_code().is_none_or(|it| it == ErrorCode::Unknown) => {
            Err(Error::DatabaseDamaged { cause: error.into() })
        }
        checked => checked.map_err(Error::from).and_then(|()| {
            db.pragma_update(None, "foreign_keys", true)?;
            let transaction = db.transaction()?;
            deleted::delete_rows(&transaction, threads)?;
            transaction.commit()?;
            deleted::purge(&db)
        }),
    };
    drop(db);
    match purged {
        // Recovery would never use a damaged backup, so removing it loses nothing.
        Err(Error::DatabaseDamaged { .. }) => remove_database(path),
        purged => {
            // Recovery reports a backup's age from this time, which is all that a failure here costs.
            let _ = modified
                .and_then(|time| File::options().write(true).open(path)?.set_modified(time));
            purged
        }
    }
}

/// The damaged databases that may hold one of the threads. Nothing can be taken out of such a file,
/// so it is removed whole. A file stays if it was set aside before the threads began and has none of their ids.
pub(super) fn damaged_copies(data: &DataFolder, threads: &[DeletedThread]) -> Result<Vec<PathBuf>> {
    let Some(began) = threads.iter().map(|it| it.created).min() else { return Ok(Vec::new()) };
    let mut found = Vec::new();
    for file in files_in(data.path())? {
        let name = name_of(&file);
        let Some((_, rest)) = name.split_once("-damaged-") else { continue };
        let Some((time, ending)) = rest.split_once(".db") else { continue };
        let database = file.with_file_name(&name[..name.len() - ending.len()]);
        let is_older = time.parse::<i64>().is_ok_and(|time| time < began);
        if SUFFIXES.contains(&ending)
            && !found.contains(&database)
            && (!is_older || contains_any_id(&file, threads).unwrap_or(true))
        {
            found.push(database);
        }
    }
    Ok(found)
}

fn contains_any_id(path: &Path, threads: &[DeletedThread]) -> io::Result<bool> {
    const CHUNK_BYTES: u64 = 1 << 20;
    let ids: Vec<_> = threads.iter().map(|it| regex::escape(&it.id.0)).collect();
    let overlap = ids.iter().map(String::len).max().unwrap_or_default();
    let any_id = Regex::new(&ids.join("|")).map_err(io::Error::other)?;
    let mut file = File::open(path)?;
    let mut bytes = Vec::new();
    while file.by_ref().take(CHUNK_BYTES).read_to_end(&mut bytes)? > 0 {
        if any_id.is_match(&bytes) {
            return Ok(true);
        }
        bytes.drain(..bytes.len().saturating_sub(overlap));
    }
    Ok(false)
}

/// Picks the deleted sessions' files among those in `memory/`. Data from before format 4 records only
/// a thread's latest session, so a file that no thread owns is picked too if it was written after
/// `began`, when the oldest deleted thread was created.
pub(super) fn memories_to_remove(
    mut files: Vec<PathBuf>,
    deleted: &[DeletedSession],
    owned: &[String],
    began: i64,
) -> Vec<PathBuf> {
    let written = |file: &Path| {
        let time = file.metadata().ok()?.modified().ok()?;
        Some(time.duration_since(UNIX_EPOCH).ok()?.as_millis() as i64)
    };
    files.retain(|file| {
        let name = name_of(file);
        let Some(session) = name.strip_suffix(".json") else { return false };
        !owned.iter().any(|it| it == session)
            && (deleted.iter().any(|it| it.id == session) || written(file) >= Some(began))
    });
    files
}

/// Removes the temporary files that a kill left while a memory was being written. No thread owns them.
pub(super) fn remove_half_written_memories(folder: &Path) {
    for file in files_in(folder).unwrap_or_default() {
        if name_of(&file).starts_with(".tmp")
            && let Err(error) = remove(&file)
        {
            tracing::warn!(%error, "a half-written memory was not removed");
        }
    }
}

/// Lists a folder. A missing folder counts as empty.
pub(super) fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let listed = folder.read_dir().and_then(|entries| entries.map(|it| Ok(it?.path())).collect());
    match listed {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        listed => listed.map_err(|error| Error::directory_unreadable(folder, error)),
    }
}

/// Removes a file, unless it is already gone.
pub(super) fn remove(file: &Path) -> Result<()> {
    match fs::remove_file(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed.map_err(Error::file_failed("delete", file)),
    }
}

fn remove_database(path: &Path) -> Result<()> {
    for suffix in SUFFIXES {
        remove(&with_suffix(path, suffix))?;
    }
    Ok(())
}

fn name_of(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
