//! Recognises the databases in a project. A database and its journals are restored as a whole, and
//! never while a program has it open.

use std::path::Path;

use sightline_model::{ProjectPath, Result};

use crate::disk::read_header;

/// What SQLite and DuckDB append to a database's name for its journals. `undo.db` stores a
/// database's journals in this order.
pub const JOURNAL_SUFFIXES: [&str; 4] = ["-wal", "-shm", "-journal", ".wal"];
const EXTENSIONS: [&str; 7] = [".db", ".db3", ".sqlite", ".sqlite3", ".duckdb", ".mdb", ".accdb"];
const SQLITE_HEADER: &[u8] = b"SQLite format 3\0";
/// The files by which the data folder of a database server is known.
const SERVER_MARKERS: [&str; 4] = ["PG_VERSION", "ibdata1", "WiredTiger", "CURRENT"];

/// Whether a file with this name, whose content starts with `header`, is a database.
pub fn is_database(name: &str, header: &[u8]) -> bool {
    let name = name.to_lowercase();
    header.starts_with(SQLITE_HEADER)
        || EXTENSIONS.iter().any(|extension| name.ends_with(extension))
}

pub fn is_database_or_journal(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let database = strip_journal_suffix(&name).unwrap_or(&name);
    is_database(database, &read_header(&file.with_file_name(database)))
}

pub fn is_server_folder(folder: &Path) -> bool {
    SERVER_MARKERS.iter().any(|marker| folder.join(marker).is_file())
}

/// The name of the database that a journal of this name would belong to.
pub fn strip_journal_suffix(name: &str) -> Option<&str> {
    JOURNAL_SUFFIXES.iter().find_map(|suffix| name.strip_suffix(suffix))
}

pub fn journal_path(database: &ProjectPath, suffix: &str) -> Result<ProjectPath> {
    format!("{}{suffix}", database.as_encoded()).try_into()
}

/// Whether some program has the file open. Other users' programs show only by their locks.
#[cfg(target_os = "linux")]
pub fn is_open(file: &Path) -> bool {
    use std::fs;
    use std::os::unix::fs::MetadataExt;

    let Ok(metadata) = file.metadata() else { return false };
    let major = rustix::fs::major(metadata.dev());
    let minor = rustix::fs::minor(metadata.dev());
    let lock = format!(" {major:02x}:{minor:02x}:{} ", metadata.ino());
    let entries = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
    let mut handles =
        entries("/proc".as_ref()).flat_map(|process| entries(&process.path().join("fd")));
    fs::read_to_string("/proc/locks").is_ok_and(|locks| locks.contains(&lock))
        || handles.any(|handle| handle.path().read_link().is_ok_and(|target| target == file))
}

/// Whether some program has the file open. If that can't be found out, it counts as open.
#[cfg(all(unix, not(target_os = "linux")))]
#[expect(clippy::disallowed_methods, reason = "a blocking question to a tool of the system's own")]
pub fn is_open(file: &Path) -> bool {
    let mut lsof = std::process::Command::new("/usr/sbin/lsof");
    file.exists()
        && !lsof.args(["-t", "--"]).arg(file).output().is_ok_and(|output| output.stdout.is_empty())
}

/// Whether some program has the file open, which Windows tells by refusing to open it unshared.
#[cfg(windows)]
pub fn is_open(file: &Path) -> bool {
    use std::os::windows::fs::OpenOptionsExt;

    file.exists() && std::fs::File::options().read(true).share_mode(0).open(file).is_err()
}
