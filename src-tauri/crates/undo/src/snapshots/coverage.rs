//! Tells the guardrails what git ignores and what an undo would bring back, by the rules that
//! snapshots follow.

use std::collections::HashMap;
use std::fs::{File, Metadata};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use sightline_model::{ProjectPath, UncoveredReason};
use sightline_risk::{Coverage, Recovery};
use sightline_support::locked;
use tokio_util::sync::CancellationToken;

use crate::databases;
use crate::snapshots::build_output::is_reproducible;
use crate::snapshots::environment::ScanEnvironment;
use crate::snapshots::ignores::{FolderFacts, IgnoreRules};
use crate::snapshots::listing::{ProjectLister, ScanListing, skip_reason};
use crate::snapshots::tree::{SnapshotTree, TreeNode};

/// How a project's latest snapshot went.
#[derive(Clone, Default)]
pub enum SnapshotStatus {
    #[default]
    Complete,
    /// The snapshot with this tree reached a limit, and had to skip files.
    Full(Arc<SnapshotTree>),
    Failed,
}

/// The coverage of one project. This caches what it sees on disk, so use it for one rating only.
pub struct ProjectCoverage {
    root: PathBuf,
    environment: Arc<ScanEnvironment>,
    status: SnapshotStatus,
    folders: Mutex<HashMap<PathBuf, FolderCoverage>>,
    /// Whether each ignored folder is skipped as a whole, as it is if it has too many entries.
    skipped_ignored_folders: Mutex<HashMap<PathBuf, bool>>,
    /// The tracked files that have gone since the last commit.
    removed_since_commit: OnceLock<Vec<PathBuf>>,
    /// The tracked files that have gone at any time in git's history.
    removed_in_history: OnceLock<Vec<PathBuf>>,
}

/// What applies to every entry of one folder.
#[derive(Clone)]
struct FolderCoverage {
    rules: Arc<IgnoreRules>,
    /// The outermost ignored folder on the way from the root.
    ignored_ancestor: Option<PathBuf>,
    /// The outermost skipped folder on the way from the root, and why it is skipped.
    skipped_ancestor: Option<(PathBuf, UncoveredReason)>,
}

impl ProjectCoverage {
    pub fn new(root: &Path, environment: Arc<ScanEnvironment>, status: SnapshotStatus) -> Self {
        Self {
            root: dunce::canonicalize(root).unwrap_or_else(|_| root.to_owned()),
            environment,
            status,
            folders: Mutex::default(),
            skipped_ignored_folders: Mutex::default(),
            removed_since_commit: OnceLock::new(),
            removed_in_history: OnceLock::new(),
        }
    }

    /// What applies in the parent folder of `path`, which is the root or lies below it.
    fn parent_coverage(&self, path: &Path) -> FolderCoverage {
        let mut cache = locked(&self.folders);
        let uncached: Vec<_> = path
            .ancestors()
            .skip(1)
            .take_while(|folder| folder.starts_with(&self.root) && !cache.contains_key(*folder))
            .collect();
        let outermost = uncached.last().copied().unwrap_or(path);
        let mut coverage = match outermost.parent().and_then(|parent| cache.get(parent)) {
            Some(cached) => cached.clone(),
            None => FolderCoverage {
                rules: IgnoreRules::above(&self.root, &self.environment),
                ignored_ancestor: None,
                skipped_ancestor: None,
            },
        };
        for folder in uncached.into_iter().rev() {
            // A request can name a path of any depth, and a missing folder has no rules.
            let Ok(metadata) = folder.symlink_metadata() else { break };
            coverage = self.enter(coverage, folder, &metadata);
            cache.insert(folder.to_owned(), coverage.clone());
        }
        coverage
    }

    /// What applies in `folder`, given what applies in its parent.
    fn enter(&self, parent: FolderCoverage, folder: &Path, metadata: &Metadata) -> FolderCoverage {
        let is_ignored = parent.rules.is_ignored(folder, true);
        let facts = FolderFacts::probe(folder, is_ignored);
        let rules = parent.rules.enter(folder, &facts, &self.environment);
        if folder == self.root {
            return FolderCoverage { rules, ..parent };
        }
        let ignored = is_ignored.then(|| folder.to_owned());
        let skipped = self.skipped_entry(folder, metadata, is_ignored);
        FolderCoverage {
            rules,
            ignored_ancestor: parent.ignored_ancestor.or(ignored),
            skipped_ancestor: parent.skipped_ancestor.or(skipped),
        }
    }

    /// The path with the reason, if a snapshot skips the entry for what it is itself.
    fn skipped_entry(
        &self,
        path: &Path,
        metadata: &Metadata,
        is_ignored: bool,
    ) -> Option<(PathBuf, UncoveredReason)> {
        let reason = skip_reason(path, metadata, is_ignored, self.environment.data_folder())?;
        Some((path.to_owned(), reason))
    }

    /// Lists a folder as a first snapshot would, or returns `None` if it is skipped as a whole.
    fn list(&self, folder: &Path) -> Option<ScanListing> {
        let never_cancelled = CancellationToken::new();
        let lister = ProjectLister::new(&self.environment, &never_cancelled);
        if folder == self.root {
            return lister.list_project(folder, None).ok();
        }
        lister.list_folder(folder, &self.parent_coverage(folder).rules, self.is_ignored(folder))
    }

    fn is_ignored_folder_skipped(&self, folder: PathBuf) -> bool {
        let mut cache = locked(&self.skipped_ignored_folders);
        *cache.entry(folder).or_insert_with_key(|folder| self.list(folder).is_none())
    }

    fn fits_in_latest_snapshot(&self, path: &ProjectPath) -> bool {
        match &self.status {
            SnapshotStatus::Complete => true,
            SnapshotStatus::Full(tree) => !tree.exceeds_limits_at(path),
            SnapshotStatus::Failed => false,
        }
    }

    /// Whether all that is at or in `path` can be copied or built again.
    fn is_entry_recoverable(&self, path: &Path, metadata: &Metadata) -> bool {
        if metadata.is_dir() {
            self.list(path).is_some_and(|listing| is_folder_recoverable(path, &listing))
        } else {
            !metadata.is_file() || can_be_copied(path)
        }
    }
}

impl Coverage for ProjectCoverage {
    fn is_ignored(&self, path: &Path) -> bool {
        if !path.starts_with(&self.root) || path == self.root {
            return false;
        }
        let is_folder = path.symlink_metadata().is_ok_and(|metadata| metadata.is_dir());
        self.parent_coverage(path).rules.is_ignored(path, is_folder)
    }

    fn removed_from_git(&self, in_history: bool) -> Vec<PathBuf> {
        let cache = if in_history { &self.removed_in_history } else { &self.removed_since_commit };
        let ask_git = || self.environment.repositories().removed_files(&self.root, in_history);
        cache.get_or_init(ask_git).clone()
    }

    fn recovery(&self, path: &Path) -> Recovery {
        let Ok(metadata) = path.symlink_metadata() else { return Recovery::Undo };
        let Some(relative) = ProjectPath::relative_to(&self.root, path) else {
            return Recovery::None;
        };
        let parent = self.parent_coverage(path);
        let skipped_itself = self.skipped_entry(path, &metadata, self.is_ignored(path));
        match parent.skipped_ancestor.or(skipped_itself) {
            Some((output, UncoveredReason::Built)) if is_reproducible(&output, path) => {
                return Recovery::Rebuild;
            }
            Some(_) => return Recovery::None,
            None => {}
        }
        let is_covered = self.fits_in_latest_snapshot(&relative)
            && !parent
                .ignored_ancestor
                .is_some_and(|folder| self.is_ignored_folder_skipped(folder))
            && self.is_entry_recoverable(path, &metadata);
        if is_covered { Recovery::Undo } else { Recovery::None }
    }
}

/// Whether everything in a folder can be copied or built again. The listing was made against no
/// earlier snapshot, so its finished entries are the skipped ones.
fn is_folder_recoverable(folder: &Path, listing: &ScanListing) -> bool {
    let skipped_are_rebuilt = listing.finished.iter().all(|(name, node)| {
        let path = folder.join(&name.0);
        matches!(node, TreeNode::Skipped { reason: UncoveredReason::Built, .. })
            && is_reproducible(&path, &path)
    });
    let mut files = listing.pending_files.iter();
    let mut subfolders = listing.pending_folders.iter();
    skipped_are_rebuilt
        && files.all(|file| file.metadata.is_symlink() || can_be_copied(&folder.join(&file.name.0)))
        && subfolders.all(|subfolder| {
            is_folder_recoverable(&folder.join(&subfolder.name.0), &subfolder.listing)
        })
}

/// Whether a copy of the file can be relied on. A database's copy can be torn, because a program
/// may write to it at any time.
fn can_be_copied(file: &Path) -> bool {
    File::open(file).is_ok() && !databases::is_database_or_journal(file)
}
