//! Takes a snapshot. Only a file whose size or times have changed since the last one is read.

use std::fs::{self, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, SystemTime};

use rayon::prelude::*;
use tokio_util::sync::CancellationToken;

use super::ignores::Rules;
use super::state::{MAX_FILE_MEBIBYTES, mode_of};
use super::tree::{Folder, Gap, Node};
use super::vault::{Vault, failed};
use super::{State, Tracked};
use crate::files::OsPath;
use crate::{Error, Result};

const MAX_ENTRIES: u64 = 300_000;
const MAX_GIBIBYTES: u64 = 2;
const MAX_DEPTH: usize = 64;
/// The coarsest clock that a file system has. A newer file can change again with the same times.
const SETTLING: Duration = Duration::from_secs(2);

pub struct Scan<'a> {
    pub vault: &'a Vault,
    pub home: &'a Path,
    pub tracked: &'a Tracked,
    /// Sightline's own folder, which a project can hold.
    pub data: &'a Path,
    pub cancel: &'a CancellationToken,
}

struct Pass<'a> {
    scan: &'a Scan<'a>,
    /// It reads and stores nothing, and only finds out whether the project is within the limits.
    dry: bool,
    settled: SystemTime,
    entries: AtomicU64,
    bytes: AtomicU64,
}

impl Scan<'_> {
    pub fn take(&self, root: &Path, last: Option<&Arc<Folder>>) -> Result<Arc<Folder>> {
        let rules = Rules::above(root, self.home, self.tracked);
        let pass = |dry| {
            let (settled, entries, bytes) = (SystemTime::now() - SETTLING, 0.into(), 0.into());
            let listing = list(root).map_err(|error| Error::directory_unreadable(root, error))?;
            Pass { scan: self, dry, settled, entries, bytes }.folder(root, listing, &rules, last, 0)
        };
        // A pool of its own, so that a large project's first snapshot holds up no other.
        let pool = rayon::ThreadPoolBuilder::new().stack_size(8 << 20).build().map_err(failed)?;
        pool.install(|| {
            if last.is_none() {
                pass(true)?;
            }
            self.vault.whole(|| pass(false))
        })
    }
}

/// An entry's metadata is `None` if it can't be had.
type Listing = Vec<(OsPath, Option<Metadata>)>;

fn list(folder: &Path) -> io::Result<Listing> {
    let mut listing = Listing::new();
    for entry in fs::read_dir(folder)?.take(MAX_ENTRIES as usize + 1) {
        let entry = entry?;
        match entry.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            found => listing.push((OsPath(entry.file_name().into()), found.ok())),
        }
    }
    Ok(listing)
}

impl Pass<'_> {
    fn folder(
        &self,
        path: &Path,
        listing: Listing,
        outer: &Arc<Rules>,
        last: Option<&Arc<Folder>>,
        depth: usize,
    ) -> Result<Arc<Folder>> {
        self.count(&self.entries, listing.len() as u64, MAX_ENTRIES)?;
        let has = |name: &str| listing.iter().any(|it| it.0.0.as_os_str() == name);
        let rules = outer.enter(path, has(".git").then_some(self.scan.tracked), has(".gitignore"));
        let same_rules = last.is_some_and(|it| it.rules == rules.digest);

        let (mut entries, mut slow) = (Vec::with_capacity(listing.len()), Vec::new());
        let mut bytes = 0;
        for (name, found) in listing {
            let Some(found) = found else {
                entries.push((name, Node::Skipped { why: Gap::Unreadable, stamp: None }));
                continue;
            };
            let (known, stamp) = (last.and_then(|it| it.get(&name)), stamp_of(&found));
            let ignored = || match known {
                Some(Node::Leaf { .. }) if same_rules && !found.is_dir() => false,
                Some(Node::Folder { .. }) if same_rules && found.is_dir() => false,
                Some(Node::Skipped { why: Gap::Ignored, stamp: was })
                    if same_rules && was.is_none() == found.is_dir() =>
                {
                    true
                }
                _ => rules.ignore(&path.join(&name.0), found.is_dir()),
            };
            if name.0.as_os_str() == ".git" {
                entries.push((name, Node::Skipped { why: Gap::Internal, stamp: None }));
            } else if ignored() {
                entries.push((name, Node::Skipped { why: Gap::Ignored, stamp }));
            } else if found.is_file() && found.len() > MAX_FILE_MEBIBYTES << 20 {
                entries.push((name, Node::Skipped { why: Gap::TooLarge, stamp }));
            } else {
                bytes += found.len();
                match known {
                    Some(node @ Node::Leaf { stamp: was @ Some(_), .. }) if *was == stamp => {
                        entries.push((name, node.clone()));
                    }
                    _ => slow.push((name, found, known)),
                }
            }
        }
        self.count(&self.bytes, bytes, MAX_GIBIBYTES << 30)?;

        let read = slow.into_par_iter().map(|(name, found, known)| {
            let place = path.join(&name.0);
            let node = match found.is_dir() {
                true => self.subfolder(&place, &found, &rules, known, depth + 1)?,
                false => self.leaf(&place, &found)?,
            };
            Ok(node.map(|node| (name, node)))
        });
        entries.extend(read.collect::<Result<Vec<_>>>()?.into_iter().flatten());
        entries.sort_unstable_by(|a, b| a.0.0.as_os_str().cmp(b.0.0.as_os_str()));
        match last {
            _ if self.dry => Ok(Arc::default()),
            Some(last) if same_rules && last.entries == entries => Ok(last.clone()),
            _ => Folder::store(self.scan.vault, rules.digest, entries),
        }
    }

    fn subfolder(
        &self,
        path: &Path,
        found: &Metadata,
        rules: &Arc<Rules>,
        known: Option<&Node>,
        depth: usize,
    ) -> Result<Option<Node>> {
        if path == self.scan.data {
            return Ok(Some(Node::Skipped { why: Gap::Internal, stamp: None }));
        }
        match list(path) {
            Ok(listing) if depth <= MAX_DEPTH => {
                let inside =
                    self.folder(path, listing, rules, known.and_then(Node::inside), depth)?;
                Ok(Some(Node::Folder { mode: mode_of(found), id: inside.id, inside }))
            }
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            _ => Ok(Some(Node::Skipped { why: Gap::Unreadable, stamp: None })),
        }
    }

    fn leaf(&self, path: &Path, found: &Metadata) -> Result<Option<Node>> {
        if self.dry || !(found.is_file() || found.is_symlink()) {
            return Ok(None);
        }
        let stamp = stamp_of(found);
        Ok(match State::read(path, found) {
            Ok(read) => Some(Node::Leaf {
                state: self.scan.vault.keep(&read)?,
                stamp: stamp.filter(|_| changed_at(found).is_some_and(|it| it < self.settled)),
            }),
            Err(error) => match error.kind() {
                ErrorKind::NotFound => None,
                ErrorKind::FileTooLarge => Some(Node::Skipped { why: Gap::TooLarge, stamp }),
                _ => Some(Node::Skipped { why: Gap::Unreadable, stamp }),
            },
        })
    }

    fn count(&self, total: &AtomicU64, more: u64, limit: u64) -> Result<()> {
        if self.scan.cancel.is_cancelled() {
            Err(Error::Cancelled)
        } else if total.fetch_add(more, Relaxed) + more > limit {
            Err(Error::ProjectTooLarge { entries: MAX_ENTRIES, gibibytes: MAX_GIBIBYTES })
        } else {
            Ok(())
        }
    }
}

fn stamp_of(found: &Metadata) -> Option<u64> {
    let mut stamp = DefaultHasher::new();
    (found.len(), found.modified().ok(), changed_at(found), mode_of(found)).hash(&mut stamp);
    #[cfg(unix)]
    std::os::unix::fs::MetadataExt::ino(found).hash(&mut stamp);
    (!found.is_dir()).then(|| stamp.finish())
}

/// On Unix it is the time that no program can set.
fn changed_at(found: &Metadata) -> Option<SystemTime> {
    #[cfg(unix)]
    return {
        use std::os::unix::fs::MetadataExt;
        let since = Duration::new(found.ctime().try_into().ok()?, found.ctime_nsec() as u32);
        SystemTime::UNIX_EPOCH.checked_add(since)
    };
    #[cfg(windows)]
    return found.modified().ok().max(found.created().ok());
}
