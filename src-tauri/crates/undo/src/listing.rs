//! The first half of a snapshot: lists the project, and decides what is left out. It reads no file.

use std::collections::BTreeMap;
use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use rayon::prelude::*;
use sightline_diff::{MAX_FILE_MEBIBYTES, mode_of, stamp_of};
use sightline_git::Head;
use sightline_model::{Error, Gap, OsPath, Result};
use sightline_support::locked;
use tokio_util::sync::CancellationToken;

use crate::built;
use crate::databases::SERVER_MARKS;
use crate::history::Surroundings;
use crate::ignores::{Entrance, Rules};
use crate::tree::{Folder, Node};

const MAX_ENTRIES: u64 = 300_000;
/// An ignored folder with more entries is left out. So is a new one in a project that is too large.
const MAX_SPARED_ENTRIES: u64 = 5_000;
const MAX_DEPTH: usize = 64;

/// A folder that has been listed.
#[derive(Default)]
pub struct Listed {
    /// The digest of the ignore rules that hold in it.
    pub rules: u64,
    /// The entries that need no reading.
    pub known: Vec<(OsPath, Node)>,
    pub unread: Vec<Unread>,
    /// The folders in which something has changed, each with the node that it will fill.
    pub folders: Vec<(OsPath, Node, Listed)>,
}

pub struct Unread {
    pub name: OsPath,
    pub found: Metadata,
    pub ignored: bool,
    /// The last snapshot has a version of it.
    pub was_covered: bool,
}

pub struct Lister<'a> {
    surroundings: &'a Surroundings,
    cancel: &'a CancellationToken,
    /// New folders count as ignored ones do, because the project is too large with them.
    spares_new_folders: bool,
    entries: AtomicU64,
    /// The bytes of the files that need no reading: the ordinary ones, then the ignored.
    pub known_bytes: [AtomicU64; 2],
    /// By the top folder of each repository.
    pub heads: Mutex<BTreeMap<PathBuf, Head>>,
}

/// Where the listing is.
#[derive(Clone, Copy)]
struct Position<'a> {
    depth: usize,
    ignored: bool,
    /// Counts the entries of the outermost folder that may be left out for its size.
    spared: Option<&'a AtomicU64>,
}

/// Why an entry is left out, as far as that shows without listing or reading it.
pub fn gap_of(path: &Path, found: &Metadata, ignored: bool, data: &Path) -> Option<Gap> {
    if path.file_name().is_some_and(|it| it == ".git") || path == data {
        Some(Gap::Internal)
    } else if ignored && !found.is_symlink() && built::is_built(path, found.is_dir()) {
        Some(Gap::Built)
    } else if found.is_file() && found.len() > MAX_FILE_MEBIBYTES << 20 {
        Some(Gap::TooLarge)
    } else if ignored && found.is_dir() && SERVER_MARKS.iter().any(|it| path.join(it).is_file()) {
        Some(Gap::Database)
    } else {
        None
    }
}

impl<'a> Lister<'a> {
    pub fn new(surroundings: &'a Surroundings, cancel: &'a CancellationToken) -> Self {
        Self {
            surroundings,
            cancel,
            spares_new_folders: false,
            entries: 0.into(),
            known_bytes: Default::default(),
            heads: Mutex::default(),
        }
    }

    pub fn sparing_new_folders(self) -> Self {
        Self { spares_new_folders: true, ..self }
    }

    /// A folder that is missing is listed as an empty one.
    pub fn project(&self, root: &Path, last: Option<&Arc<Folder>>) -> Result<Listed> {
        if let Some(top) = sightline_files::top_of(root) {
            self.note_head(&top);
        }
        let entries = match entries_of(root, MAX_ENTRIES) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            other => other.map_err(|error| Error::directory_unreadable(root, error))?,
        };
        let outer = Rules::above(root, self.surroundings);
        let position = Position { depth: 0, ignored: outer.ignore(root, true), spared: None };
        self.folder(root, entries, &outer, last, position)
    }

    /// One folder of a project, in whose parent `outer` holds.
    pub fn part(
        &self,
        path: &Path,
        outer: &Arc<Rules>,
        ignored: bool,
    ) -> Result<Result<Listed, Gap>> {
        let listed =
            self.subfolder(path, outer, None, Position { depth: 0, ignored, spared: None })?;
        Ok(listed.unwrap_or(Ok(Listed::default())))
    }

    fn folder(
        &self,
        path: &Path,
        entries: Entries,
        outer: &Arc<Rules>,
        last: Option<&Arc<Folder>>,
        position: Position<'_>,
    ) -> Result<Listed> {
        self.count(entries.len() as u64, position)?;
        let has = |name: &str| entries.iter().any(|it| it.0.0.as_os_str() == name);
        let entrance = Entrance {
            has_repository: has(".git"),
            has_ignore_file: has(".gitignore"),
            is_ignored: position.ignored,
        };
        if entrance.has_repository {
            self.note_head(path);
        }
        let rules = outer.enter(path, &entrance, self.surroundings);
        let same_rules = last.is_some_and(|it| it.rules == rules.digest);

        let mut listed = Listed { rules: rules.digest, ..Listed::default() };
        let (mut folders, mut bytes) = (Vec::new(), [0; 2]);
        for (name, found) in entries {
            let Some(found) = found else {
                listed.known.push((name, Node::Skipped { why: Gap::Unreadable, stamp: None }));
                continue;
            };
            let (known, stamp) = (last.and_then(|it| it.get(&name)), stamp_of(&found));
            // A secret file's copy can have expired, so that is always read again.
            if let Some(node @ Node::Leaf { stamp: was @ Some(_), ignored, secret: false, .. }) =
                known
                && same_rules
                && *was == stamp
            {
                bytes[usize::from(*ignored)] += found.len();
                listed.known.push((name, node.clone()));
                continue;
            }
            let place = path.join(&name.0);
            let ignored = match known {
                Some(Node::Folder { ignored, .. }) if same_rules && found.is_dir() => *ignored,
                _ => rules.ignore(&place, found.is_dir()),
            };
            match gap_of(&place, &found, ignored, &self.surroundings.data) {
                // Only a large file's changes are worth naming.
                Some(why) => {
                    let stamp = stamp.filter(|_| why == Gap::TooLarge);
                    listed.known.push((name, Node::Skipped { why, stamp }));
                }
                None if found.is_dir() => folders.push((name, mode_of(&found), ignored, known)),
                None if found.is_file() || found.is_symlink() => {
                    let was_covered = matches!(known, Some(Node::Leaf { .. }));
                    listed.unread.push(Unread { name, found, ignored, was_covered });
                }
                None => {}
            }
        }
        for (total, more) in self.known_bytes.iter().zip(bytes) {
            total.fetch_add(more, Relaxed);
        }

        let descents = folders.into_par_iter().map(|(name, mode, ignored, known)| {
            let last = known.and_then(Node::inside);
            let position = Position { depth: position.depth + 1, ignored, ..position };
            let inside = self.subfolder(&path.join(&name.0), &rules, last, position)?;
            Ok((name, mode, ignored, last, inside))
        });
        for (name, mode, ignored, last, inside) in descents.collect::<Result<Vec<_>>>()? {
            let node = |inside: Arc<Folder>| Node::Folder { mode, ignored, id: inside.id, inside };
            match (inside, last) {
                (None, _) => {}
                (Some(Err(why)), _) => {
                    listed.known.push((name, Node::Skipped { why, stamp: None }))
                }
                (Some(Ok(inside)), Some(last)) if inside.is_same_as(last) => {
                    listed.known.push((name, node(last.clone())));
                }
                (Some(Ok(inside)), _) => listed.folders.push((name, node(Arc::default()), inside)),
            }
        }
        listed.known.sort_unstable_by(|a, b| a.0.0.as_os_str().cmp(b.0.0.as_os_str()));
        Ok(listed)
    }

    /// `None` for a folder that has just gone.
    fn subfolder(
        &self,
        path: &Path,
        outer: &Arc<Rules>,
        last: Option<&Arc<Folder>>,
        position: Position<'_>,
    ) -> Result<Option<Result<Listed, Gap>>> {
        let may_be_spared = position.ignored || self.spares_new_folders && last.is_none();
        let is_outermost = may_be_spared && position.spared.is_none();
        let own_count = AtomicU64::new(0);
        let position =
            Position { spared: position.spared.or(is_outermost.then_some(&own_count)), ..position };
        let limit = if position.spared.is_some() { MAX_SPARED_ENTRIES } else { MAX_ENTRIES };
        let entries = match entries_of(path, limit) {
            Ok(entries) if position.depth <= MAX_DEPTH => entries,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            _ => return Ok(Some(Err(Gap::Unreadable))),
        };
        match self.folder(path, entries, outer, last, position) {
            Err(Error::ProjectTooLarge { .. }) if is_outermost => Ok(Some(Err(Gap::NoRoom))),
            listed => Ok(Some(Ok(listed?))),
        }
    }

    fn count(&self, more: u64, position: Position<'_>) -> Result<()> {
        let (total, limit) = match position.spared {
            Some(total) => (total, MAX_SPARED_ENTRIES),
            None => (&self.entries, MAX_ENTRIES),
        };
        if self.cancel.is_cancelled() {
            Err(Error::Cancelled)
        } else if total.fetch_add(more, Relaxed) + more > limit {
            Err(Error::ProjectTooLarge { entries: MAX_ENTRIES })
        } else {
            Ok(())
        }
    }

    fn note_head(&self, top: &Path) {
        if let Some(head) = &self.surroundings.repository(top).head {
            locked(&self.heads).insert(top.to_owned(), head.clone());
        }
    }
}

impl Listed {
    fn is_same_as(&self, last: &Folder) -> bool {
        let is_known = self.unread.is_empty() && self.folders.is_empty();
        is_known && self.rules == last.rules && self.known == last.entries
    }

    /// The files to be read, in it and in its folders.
    pub fn all_unread(&self) -> Vec<&Unread> {
        let inside = self.folders.iter().flat_map(|it| it.2.all_unread());
        self.unread.iter().chain(inside).collect()
    }
}

/// An entry's metadata is `None` if it can't be had.
type Entries = Vec<(OsPath, Option<Metadata>)>;

/// Stops once there are more than `limit`.
fn entries_of(folder: &Path, limit: u64) -> io::Result<Entries> {
    let mut entries = Entries::new();
    for entry in fs::read_dir(folder)?.take(limit as usize + 1) {
        let entry = entry?;
        match entry.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            found => entries.push((OsPath(entry.file_name().into()), found.ok())),
        }
    }
    Ok(entries)
}
