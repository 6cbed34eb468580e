//! A database is one thing in several files. It goes back whole, and never while it is open.

use std::collections::BTreeMap;
use std::path::Path;

use sightline_diff::{State, start_of};
use sightline_model::{Gap, Origin, ProjectPath, Result, Uncovered};

use crate::merge::Edit;
use crate::records::Change;
use crate::vault::Vault;

/// What SQLite and DuckDB add to a database's name for its journals.
pub const JOURNALS: [&str; 4] = ["-wal", "-shm", "-journal", ".wal"];
const ENDINGS: [&str; 7] = [".db", ".db3", ".sqlite", ".sqlite3", ".duckdb", ".mdb", ".accdb"];
const SQLITE_START: &[u8] = b"SQLite format 3\0";
/// The files by which the data folder of a database server is known.
pub const SERVER_MARKS: [&str; 4] = ["PG_VERSION", "ibdata1", "WiredTiger", "CURRENT"];

pub fn is_database(name: &str, start: &[u8]) -> bool {
    let name = name.to_lowercase();
    start.starts_with(SQLITE_START) || ENDINGS.iter().any(|it| name.ends_with(it))
}

/// Whether the file is a database, or the journal of one.
pub fn is_on_disk(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let main = JOURNALS.iter().find_map(|it| name.strip_suffix(it)).unwrap_or(&name);
    is_database(main, &start_of(&file.with_file_name(main)))
}

pub fn journal_of(database: &ProjectPath, suffix: &str) -> Result<ProjectPath> {
    format!("{}{suffix}", database.spelling()).try_into()
}

/// Makes one change of those to a database and its journals. `span` gives what was at a path before
/// and after, also where that hasn't changed.
pub fn fold_journals(
    vault: &Vault,
    changes: Vec<Change>,
    span: impl Fn(&ProjectPath) -> Result<Edit, Gap>,
) -> Result<(Vec<Change>, Vec<Uncovered>)> {
    let (mut folded, mut uncovered) = (Vec::new(), Vec::new());
    let mut databases: BTreeMap<ProjectPath, Origin> = BTreeMap::new();
    for change in changes {
        let spelling = change.path.spelling();
        let main = JOURNALS.iter().find_map(|it| spelling.strip_suffix(it));
        let main = main.and_then(|it| ProjectPath::try_from(it.to_owned()).ok());
        // A text file has lines, and needn't be read again.
        let may_be_one = main.is_some() || change.lines.is_none();
        let main = main.unwrap_or_else(|| change.path.clone());
        let state = span(&main).ok().and_then(|it| it.before.or(it.after));
        let start = if may_be_one { vault.bytes_of(state)? } else { Vec::new() };
        if !state.is_some_and(State::is_folder) && is_database(main.name(), &start) {
            let origin = databases.entry(main).or_insert(change.origin);
            *origin = change.origin.max(*origin);
        } else {
            folded.push(change);
        }
    }

    for (path, origin) in databases {
        let mut journals = Vec::new();
        for suffix in JOURNALS {
            journals.push(span(&journal_of(&path, suffix)?));
        }
        match (span(&path), journals.into_iter().collect()) {
            (Ok(edit), Ok(journals)) => {
                folded.push(Change {
                    journals: Some(journals),
                    ..Change::new(path, vec![edit], origin)
                });
            }
            (Err(why), _) | (_, Err(why)) => {
                uncovered.push(Uncovered { path: path.readable(), why })
            }
        }
    }
    Ok((folded, uncovered))
}

/// Whether some program has the file open. Other users' programs show only by their locks.
#[cfg(target_os = "linux")]
pub fn is_open(file: &Path) -> bool {
    use std::fs;
    use std::os::unix::fs::MetadataExt;

    let Ok(found) = file.metadata() else { return false };
    let (major, minor) = (rustix::fs::major(found.dev()), rustix::fs::minor(found.dev()));
    let lock = format!(" {major:02x}:{minor:02x}:{} ", found.ino());
    let entries = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
    let mut handles =
        entries("/proc".as_ref()).flat_map(|process| entries(&process.path().join("fd")));
    fs::read_to_string("/proc/locks").is_ok_and(|locks| locks.contains(&lock))
        || handles.any(|handle| handle.path().read_link().is_ok_and(|target| target == file))
}

/// Whether some program has the file open. If that can't be found out, it counts as open.
#[cfg(all(unix, not(target_os = "linux")))]
pub fn is_open(file: &Path) -> bool {
    let mut lsof = std::process::Command::new("/usr/sbin/lsof");
    file.exists()
        && !lsof.args(["-t", "--"]).arg(file).output().is_ok_and(|it| it.stdout.is_empty())
}

/// Whether some program has the file open, which Windows tells by refusing to open it unshared.
#[cfg(windows)]
pub fn is_open(file: &Path) -> bool {
    use std::os::windows::fs::OpenOptionsExt;

    file.exists() && std::fs::File::options().read(true).share_mode(0).open(file).is_err()
}
