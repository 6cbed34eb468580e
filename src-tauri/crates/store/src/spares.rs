//! Keeps spare copies of the data folder's plain files, in order to write them again if the folder
//! is removed while the app runs. The copies are in a file without a name, which ends with the
//! process.

use std::collections::HashMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use rusqlite::Connection;
use sightline_files::DataFolder;
use sightline_model::Result;

/// How long a missing file keeps its copy. Removing a large folder takes a while, and any of its
/// files can go first.
pub const REMOVAL_GRACE_PERIOD: Duration = Duration::from_secs(60);
/// The coarsest resolution that a folder's modification time can have.
const CLOCK_STEP: Duration = Duration::from_secs(2);

/// The spare copies of the settings, the preferences and the built-in agent's sessions.
pub struct SpareCopies {
    data: DataFolder,
    /// The database that holds the copies. It is opened for the first copy.
    copies: Option<Connection>,
    files: HashMap<PathBuf, Spare>,
    /// The modification time of `memory/` when all of its files last had a current copy.
    memories_copied: Option<SystemTime>,
}

struct Spare {
    /// The file's modification time and length when it was copied.
    stamp: (SystemTime, u64),
    missing_since: Option<Instant>,
}

impl SpareCopies {
    pub fn new(data: DataFolder) -> Self {
        Self { data, copies: None, files: HashMap::new(), memories_copied: None }
    }

    /// Copies the files that have changed, the latest first, and leaves what is over `budget` bytes
    /// for the next time.
    pub fn refresh(&mut self, mut budget: u64) -> Result<()> {
        // Windows doesn't let a folder with an open database go.
        if cfg!(windows) {
            return Ok(());
        }
        // The built-in agent saves a session by renaming a file, which changes the folder's time.
        let changed = stamp_of(&self.data.memories()).map(|(time, _)| time);
        let mut paths = Vec::new();
        if changed.is_none() || changed != self.memories_copied {
            let listed = self.data.memories().read_dir().into_iter().flatten().flatten();
            let listed = listed.map(|entry| entry.path());
            paths.extend(
                listed.filter(|path| path.extension().is_some_and(|ending| ending == "json")),
            );
            paths.sort_by_cached_key(|path| std::cmp::Reverse(stamp_of(path)));
            paths.extend(self.files.keys().cloned());
        }
        for path in [self.data.settings(), self.data.preferences()].into_iter().chain(paths) {
            if budget == 0 {
                return Ok(());
            }
            budget = budget.saturating_sub(self.copy_if_changed(path)?);
        }
        self.memories_copied =
            changed.filter(|time| time.elapsed().is_ok_and(|age| age > CLOCK_STEP));

        let long_gone = self.files.iter().filter(|(_, spare)| {
            spare.missing_since.is_some_and(|since| since.elapsed() > REMOVAL_GRACE_PERIOD)
        });
        let long_gone: Vec<_> = long_gone.map(|(path, _)| path.clone()).collect();
        for path in &long_gone {
            self.forget(path)?;
        }
        Ok(())
    }

    /// Copies the file unless its copy is current, and returns the number of bytes copied.
    fn copy_if_changed(&mut self, path: PathBuf) -> Result<u64> {
        let stamp = stamp_of(&path);
        if let Some(spare) = self.files.get_mut(&path) {
            spare.missing_since = match stamp {
                Some(_) => None,
                None => spare.missing_since.or(Some(Instant::now())),
            };
            if stamp == Some(spare.stamp) {
                return Ok(0);
            }
        }
        let Some(stamp) = stamp else { return Ok(0) };
        let Ok(bytes) = fs::read(&path) else { return Ok(0) };
        let sql = "INSERT OR REPLACE INTO copies VALUES (?1, ?2)";
        self.copies()?.execute(sql, (key(&path), bytes))?;
        self.files.insert(path, Spare { stamp, missing_since: None });
        Ok(stamp.1)
    }

    /// Drops the copy of a file that was removed on purpose.
    pub fn forget(&mut self, path: &Path) -> Result<()> {
        if self.files.remove(path).is_some() {
            self.copies()?.execute("DELETE FROM copies WHERE path = ?1", [key(path)])?;
        }
        Ok(())
    }

    /// Writes every file that is missing again, from its copy.
    pub fn write_missing(&self) -> Result<()> {
        let Some(copies) = &self.copies else { return Ok(()) };
        for path in self.files.keys().filter(|path| path.symlink_metadata().is_err()) {
            let sql = "SELECT bytes FROM copies WHERE path = ?1";
            let bytes: Vec<u8> = copies.query_row(sql, [key(path)], |row| row.get(0))?;
            write_new(path, &bytes).map_err(|error| self.data.unusable(error))?;
        }
        Ok(())
    }

    fn copies(&mut self) -> Result<&Connection> {
        let copies = match self.copies.take() {
            Some(copies) => copies,
            None => self.open()?,
        };
        Ok(self.copies.insert(copies))
    }

    fn open(&self) -> Result<Connection> {
        // The name goes when `file` is dropped, and the connection keeps the file itself.
        let file = tempfile::NamedTempFile::new_in(self.data.path());
        let file = file.map_err(|error| self.data.unusable(error))?;
        let copies = Connection::open(file.path())?;
        copies.execute_batch(
            "PRAGMA journal_mode = MEMORY; PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = OFF;
             PRAGMA secure_delete = ON; PRAGMA cache_size = 16;
             CREATE TABLE copies (path BLOB PRIMARY KEY, bytes BLOB NOT NULL)",
        )?;
        Ok(copies)
    }
}

fn key(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}

fn stamp_of(path: &Path) -> Option<(SystemTime, u64)> {
    let found = path.metadata().ok()?;
    Some((found.modified().ok()?, found.len()))
}

fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut beside = tempfile::NamedTempFile::new_in(folder)?;
    beside.write_all(bytes)?;
    beside.as_file().sync_all()?;
    Ok(beside.persist_noclobber(path).map(drop)?)
}
