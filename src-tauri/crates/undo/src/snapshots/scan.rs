//! Takes a snapshot. Only a file whose fingerprint has changed since the last snapshot is read.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use rayon::prelude::*;
use sightline_diff::FileState;
use sightline_model::{Error, Result, UncoveredReason};
use tokio_util::sync::CancellationToken;

use crate::disk::{change_time, fingerprint_of};
use crate::secrets::is_secret_file;
use crate::snapshots::environment::ScanEnvironment;
use crate::snapshots::listing::{GitHeads, PendingFile, ProjectLister, ScanListing};
use crate::snapshots::tree::{SnapshotTree, TreeNode, sort_entries};
use crate::storage::blob_store::{BlobStore, storage_error};

/// How many bytes a snapshot holds of files that aren't ignored.
const MAX_ORDINARY_BYTES: u64 = 2 << 30;
const MAX_IGNORED_BYTES: u64 = 512 << 20;
/// When the new files don't all fit, they are probably a build's output. Then only this much is
/// copied, the smallest files first, so that the history isn't filled with them.
const MAX_NEW_BYTES_WHEN_FULL: u64 = 64 << 20;
/// The coarsest resolution of a file system's times. A newer file can change again unnoticed.
const TIME_RESOLUTION: Duration = Duration::from_secs(2);

pub struct Scanner {
    store: Arc<BlobStore>,
    environment: Arc<ScanEnvironment>,
    cancel: CancellationToken,
}

pub struct ScanOutcome {
    pub tree: Arc<SnapshotTree>,
    pub git_heads: GitHeads,
    /// Some files were skipped because the snapshot reached a limit.
    pub is_full: bool,
}

/// The second half of a snapshot: copies the files that a listing left pending.
struct FileCopier<'a> {
    store: &'a BlobStore,
    cancel: &'a CancellationToken,
    root: &'a Path,
    /// Only a file that last changed before this time has a fingerprint that can be trusted.
    stable_before: SystemTime,
    /// The length from which a new file that isn't ignored is skipped, if they don't all fit.
    ordinary_cutoff: Option<u64>,
    /// The length from which a new ignored file is skipped, if they don't all fit.
    ignored_cutoff: Option<u64>,
}

impl Scanner {
    pub fn new(
        store: &Arc<BlobStore>,
        environment: ScanEnvironment,
        cancel: CancellationToken,
    ) -> Self {
        Self { store: store.clone(), environment: Arc::new(environment), cancel }
    }

    pub fn environment(&self) -> &Arc<ScanEnvironment> {
        &self.environment
    }

    /// Takes a snapshot of the project at `root`, given the tree of the `last` one. This blocks.
    pub fn scan(&self, root: &Path, last: Option<&Arc<SnapshotTree>>) -> Result<ScanOutcome> {
        // Each scan has its own pool, so that a large project's first snapshot holds up no other.
        let pool =
            rayon::ThreadPoolBuilder::new().stack_size(8 << 20).build().map_err(storage_error)?;
        pool.install(|| self.scan_in_pool(root, last))
    }

    fn scan_in_pool(&self, root: &Path, last: Option<&Arc<SnapshotTree>>) -> Result<ScanOutcome> {
        let stable_before = SystemTime::now() - TIME_RESOLUTION;
        let new_lister = || ProjectLister::new(&self.environment, &self.cancel);
        let mut lister = new_lister();
        let mut listing = lister.list_project(root, last);
        let has_grown_too_large =
            last.is_some() && matches!(listing, Err(Error::ProjectTooLarge { .. }));
        if has_grown_too_large {
            lister = new_lister().with_optional_new_folders();
            listing = lister.list_project(root, last);
        }
        let listing = listing?;

        let cutoff = |is_ignored: bool, max_bytes: u64| {
            let free_bytes = max_bytes.saturating_sub(lister.unchanged_bytes(is_ignored));
            let mut files = listing.all_pending_files();
            files.retain(|file| file.is_ignored == is_ignored);
            length_cutoff(free_bytes, files, last.is_none())
        };
        let copier = FileCopier {
            store: &self.store,
            cancel: &self.cancel,
            root,
            stable_before,
            ordinary_cutoff: cutoff(false, MAX_ORDINARY_BYTES),
            ignored_cutoff: cutoff(true, MAX_IGNORED_BYTES),
        };
        Ok(ScanOutcome {
            tree: self.store.with_blobs_written(|| copier.copy_folder(root, listing, last))?,
            git_heads: lister.into_git_heads(),
            is_full: has_grown_too_large
                || copier.ordinary_cutoff.is_some()
                || copier.ignored_cutoff.is_some(),
        })
    }
}

/// The length from which new files must be skipped for the rest to fit, or `None` if all fit. A
/// file that the last snapshot covered always stays covered.
fn length_cutoff(free_bytes: u64, files: Vec<&PendingFile>, is_first_scan: bool) -> Option<u64> {
    let (covered, new): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| file.was_covered);
    let free_bytes =
        free_bytes.saturating_sub(covered.iter().map(|file| file.metadata.len()).sum());
    let mut lengths: Vec<_> = new.iter().map(|file| file.metadata.len()).collect();
    if lengths.iter().sum::<u64>() <= free_bytes {
        return None;
    }
    let budget = if is_first_scan { free_bytes } else { MAX_NEW_BYTES_WHEN_FULL };
    lengths.sort_unstable();
    let mut total = 0;
    for length in lengths {
        total += length;
        if total > budget {
            return Some(length);
        }
    }
    None
}

impl FileCopier<'_> {
    fn copy_folder(
        &self,
        path: &Path,
        listing: ScanListing,
        last: Option<&Arc<SnapshotTree>>,
    ) -> Result<Arc<SnapshotTree>> {
        let ScanListing { rules_digest, finished, pending_files, pending_folders } = listing;
        let files = pending_files.into_par_iter().map(|file| {
            let node = self.copy_file(&path.join(&file.name.0), &file)?;
            Ok(node.map(|node| (file.name, node)))
        });
        let folders = pending_folders.into_par_iter().map(|folder| {
            let last = last.and_then(|last| last.get(&folder.name)?.subtree());
            let subtree = self.copy_folder(&path.join(&folder.name.0), folder.listing, last)?;
            Ok(Some((folder.name, TreeNode::folder(folder.mode, folder.is_ignored, subtree))))
        });
        let copied = files.chain(folders).collect::<Result<Vec<_>>>()?;

        let mut entries = finished;
        entries.extend(copied.into_iter().flatten());
        sort_entries(&mut entries);
        match last {
            Some(last) if last.rules_digest() == rules_digest && entries == last.entries() => {
                Ok(last.clone())
            }
            _ => SnapshotTree::store(self.store, rules_digest, entries),
        }
    }

    /// Copies a file or a link, and returns its node, or `None` if it has just been removed.
    fn copy_file(&self, path: &Path, file: &PendingFile) -> Result<Option<TreeNode>> {
        if self.cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
        let metadata = &file.metadata;
        let fingerprint = fingerprint_of(metadata);
        let skipped = |reason| Ok(Some(TreeNode::Skipped { reason, fingerprint }));
        let cutoff = if file.is_ignored { self.ignored_cutoff } else { self.ordinary_cutoff };
        if !file.was_covered && cutoff.is_some_and(|cutoff| metadata.len() >= cutoff) {
            return skipped(UncoveredReason::NoRoom);
        }
        let (state, content) = match FileState::read(path, metadata) {
            Ok(entry) => entry,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Err(error) if error.kind() == ErrorKind::FileTooLarge => {
                return skipped(UncoveredReason::TooLarge);
            }
            Err(_) => return skipped(UncoveredReason::Unreadable),
        };
        self.store.put_content(state, &content)?;

        let is_stable = change_time(metadata).is_some_and(|time| time < self.stable_before);
        let relative = path.strip_prefix(self.root).unwrap_or(path).to_string_lossy();
        Ok(Some(TreeNode::Leaf {
            state,
            fingerprint: fingerprint.filter(|_| is_stable),
            is_ignored: file.is_ignored,
            is_secret: metadata.is_file() && is_secret_file(&relative, &content, file.is_ignored),
        }))
    }
}
