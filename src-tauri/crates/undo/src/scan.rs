//! Takes a snapshot. Only a file whose size or times have changed since the last one is read.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, SystemTime};

use rayon::prelude::*;
use sightline_diff::{State, changed_at, stamp_of};
use sightline_git::Head;
use sightline_model::{Error, Gap, Result};
use sightline_support::locked;
use tokio_util::sync::CancellationToken;

use crate::history::Surroundings;
use crate::listing::{Listed, Lister, Unread};
use crate::secrets;
use crate::tree::{Folder, Node};
use crate::vault::{Vault, failed};

/// How many bytes a snapshot holds of ordinary files, and of ignored ones.
const MAX_BYTES: [u64; 2] = [2 << 30, 512 << 20];
/// When what is new doesn't all fit, it is probably a build's output. Only this much is copied, the
/// smallest files first, so that the history isn't filled with it.
const MAX_NEW_BYTES_WHEN_FULL: u64 = 64 << 20;
/// The coarsest clock that a file system has. A newer file can change again with the same times.
const SETTLING: Duration = Duration::from_secs(2);

pub struct Scan<'a> {
    pub vault: &'a Vault,
    pub surroundings: &'a Surroundings,
    pub cancel: &'a CancellationToken,
    pub root: &'a Path,
}

pub struct Scanned {
    pub tree: Arc<Folder>,
    pub heads: BTreeMap<PathBuf, Head>,
    /// Some files were left out because the snapshot is full.
    pub is_full: bool,
}

struct Reading<'a> {
    scan: &'a Scan<'a>,
    settled: SystemTime,
    /// The length from which a new file has no room: for ordinary files, then for ignored ones.
    too_long: [u64; 2],
}

impl Scan<'_> {
    pub fn take(&self, last: Option<&Arc<Folder>>) -> Result<Scanned> {
        // A pool of its own, so that a large project's first snapshot holds up no other.
        let pool = rayon::ThreadPoolBuilder::new().stack_size(8 << 20).build().map_err(failed)?;
        pool.install(|| {
            let settled = SystemTime::now() - SETTLING;
            let mut lister = Lister::new(self.surroundings, self.cancel);
            let mut listed = lister.project(self.root, last);
            let has_grown = last.is_some() && matches!(listed, Err(Error::ProjectTooLarge { .. }));
            if has_grown {
                lister = Lister::new(self.surroundings, self.cancel).sparing_new_folders();
                listed = lister.project(self.root, last);
            }
            let listed = listed?;

            let too_long = [false, true].map(|ignored| {
                let known = lister.known_bytes[usize::from(ignored)].load(Relaxed);
                let room = MAX_BYTES[usize::from(ignored)].saturating_sub(known);
                let files = listed.all_unread().into_iter().filter(|it| it.ignored == ignored);
                too_long_for(room, files.collect(), last.is_none())
            });
            let reading = Reading { scan: self, settled, too_long };
            Ok(Scanned {
                tree: self.vault.whole(|| reading.folder(self.root, listed, last))?,
                heads: std::mem::take(&mut locked(&lister.heads)),
                is_full: has_grown || too_long != [u64::MAX; 2],
            })
        })
    }
}

/// The length from which new files are left out, so that the rest fits. What was covered stays so.
fn too_long_for(room: u64, files: Vec<&Unread>, is_first: bool) -> u64 {
    let (covered, new): (Vec<_>, Vec<_>) = files.into_iter().partition(|it| it.was_covered);
    let mut room = room.saturating_sub(covered.iter().map(|it| it.found.len()).sum());
    let mut lengths: Vec<_> = new.iter().map(|it| it.found.len()).collect();
    if lengths.iter().sum::<u64>() <= room {
        return u64::MAX;
    }
    if !is_first {
        room = MAX_NEW_BYTES_WHEN_FULL;
    }
    lengths.sort_unstable();
    let mut total = 0;
    let overflows = |length: &u64| {
        total += length;
        total > room
    };
    lengths.into_iter().find(overflows).unwrap_or(u64::MAX)
}

impl Reading<'_> {
    fn folder(
        &self,
        path: &Path,
        listed: Listed,
        last: Option<&Arc<Folder>>,
    ) -> Result<Arc<Folder>> {
        let Listed { rules, known: mut entries, unread, folders } = listed;
        let files = unread.into_par_iter().map(|file| {
            let node = self.leaf(&path.join(&file.name.0), &file)?;
            Ok(node.map(|node| (file.name, node)))
        });
        let folders = folders.into_par_iter().map(|(name, mut node, listed)| {
            let last = last.and_then(|it| it.get(&name)?.inside());
            if let Node::Folder { id, inside, .. } = &mut node {
                *inside = self.folder(&path.join(&name.0), listed, last)?;
                *id = inside.id;
            }
            Ok(Some((name, node)))
        });
        entries.extend(files.chain(folders).collect::<Result<Vec<_>>>()?.into_iter().flatten());
        entries.sort_unstable_by(|a, b| a.0.0.as_os_str().cmp(b.0.0.as_os_str()));
        match last {
            Some(last) if last.rules == rules && last.entries == entries => Ok(last.clone()),
            _ => Folder::store(self.scan.vault, rules, entries),
        }
    }

    fn leaf(&self, path: &Path, file: &Unread) -> Result<Option<Node>> {
        if self.scan.cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
        let Unread { found, ignored, was_covered, .. } = file;
        let stamp = stamp_of(found);
        if !was_covered && found.len() >= self.too_long[usize::from(*ignored)] {
            return Ok(Some(Node::Skipped { why: Gap::NoRoom, stamp }));
        }
        let inner = path.strip_prefix(self.scan.root).unwrap_or(path).to_string_lossy();
        Ok(match State::read(path, found) {
            Ok(read) => Some(Node::Leaf {
                state: self.scan.vault.keep(&read)?,
                stamp: stamp.filter(|_| changed_at(found).is_some_and(|it| it < self.settled)),
                ignored: *ignored,
                secret: found.is_file() && secrets::is_secret(&inner, &read.1, *ignored),
            }),
            Err(error) => match error.kind() {
                ErrorKind::NotFound => None,
                ErrorKind::FileTooLarge => Some(Node::Skipped { why: Gap::TooLarge, stamp }),
                _ => Some(Node::Skipped { why: Gap::Unreadable, stamp }),
            },
        })
    }
}
