//! The first half of a snapshot: lists the project and decides what is skipped, but copies no file.

use std::collections::BTreeMap;
use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use rayon::prelude::*;
use sightline_diff::{MAX_FILE_MEBIBYTES, mode_of};
use sightline_git::Head;
use sightline_model::{Error, OsPath, Result, UncoveredReason};
use sightline_support::locked;
use tokio_util::sync::CancellationToken;

use crate::databases;
use crate::disk::fingerprint_of;
use crate::snapshots::build_output::is_build_output;
use crate::snapshots::environment::ScanEnvironment;
use crate::snapshots::ignores::{FolderFacts, IgnoreRules};
use crate::snapshots::tree::{SnapshotTree, TreeNode, sort_entries};

/// A project with more entries than this outside its optional folders has no snapshot.
const MAX_ENTRIES: u64 = 300_000;
/// An optional folder with more entries than this is skipped. Ignored folders are optional, and so
/// are new folders in a project that has grown too large.
const MAX_OPTIONAL_ENTRIES: u64 = 5_000;
const MAX_DEPTH: usize = 64;

/// The state of HEAD in each repository of a project, by the repository's root.
pub type GitHeads = BTreeMap<PathBuf, Head>;

/// A folder's names, each with its metadata if that can be read.
type DirectoryEntries = Vec<(OsPath, Option<Metadata>)>;

/// A folder that has been listed.
#[derive(Default)]
pub struct ScanListing {
    /// The digest of the ignore rules that apply in the folder.
    pub rules_digest: u64,
    /// The entries that are skipped or unchanged, and so need no reading.
    pub finished: Vec<(OsPath, TreeNode)>,
    pub pending_files: Vec<PendingFile>,
    pub pending_folders: Vec<PendingSubfolder>,
}

/// A file or a link that must be read.
pub struct PendingFile {
    pub name: OsPath,
    pub metadata: Metadata,
    pub is_ignored: bool,
    /// The last snapshot has a version of the file.
    pub was_covered: bool,
}

/// A subfolder in which something has changed.
pub struct PendingSubfolder {
    pub name: OsPath,
    pub mode: u32,
    pub is_ignored: bool,
    pub listing: ScanListing,
}

/// Lists one project once, on several threads.
pub struct ProjectLister<'a> {
    environment: &'a ScanEnvironment,
    cancel: &'a CancellationToken,
    new_folders_are_optional: bool,
    /// How many entries have been found outside optional folders.
    entry_count: AtomicU64,
    /// The size of the unchanged files that aren't ignored.
    unchanged_ordinary_bytes: AtomicU64,
    unchanged_ignored_bytes: AtomicU64,
    git_heads: Mutex<GitHeads>,
}

/// Where in the project a folder lies.
#[derive(Clone, Copy)]
struct FolderContext<'a> {
    depth: usize,
    is_ignored: bool,
    /// The count of entries in the outermost optional folder on the way, if there is one.
    optional_count: Option<&'a AtomicU64>,
}

/// A subfolder that has been found, and not yet listed.
struct UnlistedFolder<'a> {
    name: OsPath,
    mode: u32,
    is_ignored: bool,
    last: Option<&'a Arc<SnapshotTree>>,
}

enum SubfolderOutcome {
    Listed(ScanListing),
    Skipped(UncoveredReason),
    /// The folder was removed just now.
    Gone,
}

/// Why an entry is skipped, as far as that shows without listing or copying it.
pub fn skip_reason(
    path: &Path,
    metadata: &Metadata,
    is_ignored: bool,
    data_folder: &Path,
) -> Option<UncoveredReason> {
    if path.file_name().is_some_and(|name| name == ".git") || path == data_folder {
        Some(UncoveredReason::Internal)
    } else if is_ignored && !metadata.is_symlink() && is_build_output(path, metadata.is_dir()) {
        Some(UncoveredReason::Built)
    } else if metadata.is_file() && metadata.len() > MAX_FILE_MEBIBYTES << 20 {
        Some(UncoveredReason::TooLarge)
    } else if is_ignored && metadata.is_dir() && databases::is_server_folder(path) {
        Some(UncoveredReason::Database)
    } else {
        None
    }
}

impl<'a> ProjectLister<'a> {
    pub fn new(environment: &'a ScanEnvironment, cancel: &'a CancellationToken) -> Self {
        Self {
            environment,
            cancel,
            new_folders_are_optional: false,
            entry_count: AtomicU64::new(0),
            unchanged_ordinary_bytes: AtomicU64::new(0),
            unchanged_ignored_bytes: AtomicU64::new(0),
            git_heads: Mutex::default(),
        }
    }

    /// Skips large new folders as it does ignored ones, for a project that is too large with them.
    pub fn with_optional_new_folders(self) -> Self {
        Self { new_folders_are_optional: true, ..self }
    }

    /// Lists a project against its `last` snapshot. A missing `root` is listed as an empty folder.
    pub fn list_project(
        &self,
        root: &Path,
        last: Option<&Arc<SnapshotTree>>,
    ) -> Result<ScanListing> {
        if let Some(repository_root) = sightline_files::find_repository_root(root) {
            self.note_git_head(&repository_root);
        }
        let entries = match read_entries(root, MAX_ENTRIES) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            other => other.map_err(|error| Error::directory_unreadable(root, error))?,
        };
        let parent_rules = IgnoreRules::above(root, self.environment);
        let is_ignored = parent_rules.is_ignored(root, true);
        let context = FolderContext { depth: 0, is_ignored, optional_count: None };
        self.list_entries(root, entries, &parent_rules, last, context)
    }

    /// Lists one folder of a project, or returns `None` if a snapshot would skip it as a whole.
    pub fn list_folder(
        &self,
        path: &Path,
        parent_rules: &Arc<IgnoreRules>,
        is_ignored: bool,
    ) -> Option<ScanListing> {
        let context = FolderContext { depth: 0, is_ignored, optional_count: None };
        match self.list_subfolder(path, parent_rules, None, context).ok()? {
            SubfolderOutcome::Listed(listing) => Some(listing),
            SubfolderOutcome::Gone => Some(ScanListing::default()),
            SubfolderOutcome::Skipped(_) => None,
        }
    }

    /// The size of the listed files that need no reading: the ignored ones, or the others.
    pub fn unchanged_bytes(&self, is_ignored: bool) -> u64 {
        let total =
            if is_ignored { &self.unchanged_ignored_bytes } else { &self.unchanged_ordinary_bytes };
        total.load(Relaxed)
    }

    pub fn into_git_heads(self) -> GitHeads {
        std::mem::take(&mut locked(&self.git_heads))
    }

    fn list_entries(
        &self,
        folder: &Path,
        entries: DirectoryEntries,
        parent_rules: &Arc<IgnoreRules>,
        last: Option<&Arc<SnapshotTree>>,
        context: FolderContext<'_>,
    ) -> Result<ScanListing> {
        self.count_entries(entries.len() as u64, context)?;
        let contains = |wanted: &str| entries.iter().any(|(name, _)| name.0.as_os_str() == wanted);
        let facts = FolderFacts {
            has_repository: contains(".git"),
            may_have_ignore_file: contains(".gitignore"),
            is_ignored: context.is_ignored,
        };
        if facts.has_repository {
            self.note_git_head(folder);
        }
        let rules = parent_rules.enter(folder, &facts, self.environment);
        let (mut listing, subfolders) = self.classify_entries(folder, entries, &rules, last);

        let list = |subfolder: &UnlistedFolder<'_>| {
            let is_ignored = subfolder.is_ignored;
            let context = FolderContext { depth: context.depth + 1, is_ignored, ..context };
            self.list_subfolder(&folder.join(&subfolder.name.0), &rules, subfolder.last, context)
        };
        let outcomes = subfolders.par_iter().map(list).collect::<Result<Vec<_>>>()?;
        for (subfolder, outcome) in subfolders.into_iter().zip(outcomes) {
            listing.add_subfolder(subfolder, outcome);
        }
        sort_entries(&mut listing.finished);
        Ok(listing)
    }

    /// Divides a folder's entries into the finished ones, the files to read and the folders to list.
    fn classify_entries<'t>(
        &self,
        folder: &Path,
        entries: DirectoryEntries,
        rules: &IgnoreRules,
        last: Option<&'t Arc<SnapshotTree>>,
    ) -> (ScanListing, Vec<UnlistedFolder<'t>>) {
        let has_same_rules = last.is_some_and(|last| last.rules_digest() == rules.digest());
        let mut listing = ScanListing { rules_digest: rules.digest(), ..Default::default() };
        let mut subfolders = Vec::new();
        let mut unchanged_ordinary_bytes = 0;
        let mut unchanged_ignored_bytes = 0;
        for (name, metadata) in entries {
            let Some(metadata) = metadata else {
                let node =
                    TreeNode::Skipped { reason: UncoveredReason::Unreadable, fingerprint: None };
                listing.finished.push((name, node));
                continue;
            };
            let last_node = last.and_then(|last| last.get(&name));
            let fingerprint = fingerprint_of(&metadata);
            // The copy of a secret file can have expired, so such a file is always read again.
            if let Some(node) = last_node
                && let TreeNode::Leaf {
                    fingerprint: Some(last_fingerprint),
                    is_ignored,
                    is_secret: false,
                    ..
                } = *node
                && has_same_rules
                && fingerprint == Some(last_fingerprint)
            {
                if is_ignored {
                    unchanged_ignored_bytes += metadata.len();
                } else {
                    unchanged_ordinary_bytes += metadata.len();
                }
                listing.finished.push((name, node.clone()));
                continue;
            }

            let path = folder.join(&name.0);
            let is_ignored = match last_node {
                Some(TreeNode::Folder { is_ignored, .. })
                    if has_same_rules && metadata.is_dir() =>
                {
                    *is_ignored
                }
                _ => rules.is_ignored(&path, metadata.is_dir()),
            };
            let data_folder = self.environment.data_folder();
            if let Some(reason) = skip_reason(&path, &metadata, is_ignored, data_folder) {
                // Among the skipped entries, only a large file's changes are worth naming to the
                // user.
                let fingerprint = fingerprint.filter(|_| reason == UncoveredReason::TooLarge);
                listing.finished.push((name, TreeNode::Skipped { reason, fingerprint }));
            } else if metadata.is_dir() {
                let last = last_node.and_then(TreeNode::subtree);
                let mode = mode_of(&metadata);
                subfolders.push(UnlistedFolder { name, mode, is_ignored, last });
            } else if metadata.is_file() || metadata.is_symlink() {
                let was_covered = matches!(last_node, Some(TreeNode::Leaf { .. }));
                listing.pending_files.push(PendingFile { name, metadata, is_ignored, was_covered });
            }
        }
        self.unchanged_ordinary_bytes.fetch_add(unchanged_ordinary_bytes, Relaxed);
        self.unchanged_ignored_bytes.fetch_add(unchanged_ignored_bytes, Relaxed);
        (listing, subfolders)
    }

    fn list_subfolder(
        &self,
        path: &Path,
        parent_rules: &Arc<IgnoreRules>,
        last: Option<&Arc<SnapshotTree>>,
        context: FolderContext<'_>,
    ) -> Result<SubfolderOutcome> {
        let is_optional = context.is_ignored || (self.new_folders_are_optional && last.is_none());
        let is_outermost_optional = is_optional && context.optional_count.is_none();
        let own_count = AtomicU64::new(0);
        let optional_count =
            if is_outermost_optional { Some(&own_count) } else { context.optional_count };
        let context = FolderContext { optional_count, ..context };

        let limit = if optional_count.is_some() { MAX_OPTIONAL_ENTRIES } else { MAX_ENTRIES };
        let entries = match read_entries(path, limit) {
            Ok(entries) if context.depth <= MAX_DEPTH => entries,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(SubfolderOutcome::Gone),
            _ => return Ok(SubfolderOutcome::Skipped(UncoveredReason::Unreadable)),
        };
        match self.list_entries(path, entries, parent_rules, last, context) {
            Err(Error::ProjectTooLarge { .. }) if is_outermost_optional => {
                Ok(SubfolderOutcome::Skipped(UncoveredReason::NoRoom))
            }
            listing => listing.map(SubfolderOutcome::Listed),
        }
    }

    /// Adds a folder's entries to the count that applies there, and fails if that passes its limit.
    fn count_entries(&self, added: u64, context: FolderContext<'_>) -> Result<()> {
        let (count, limit) = match context.optional_count {
            Some(count) => (count, MAX_OPTIONAL_ENTRIES),
            None => (&self.entry_count, MAX_ENTRIES),
        };
        if self.cancel.is_cancelled() {
            Err(Error::Cancelled)
        } else if count.fetch_add(added, Relaxed) + added > limit {
            Err(Error::ProjectTooLarge { entries: MAX_ENTRIES })
        } else {
            Ok(())
        }
    }

    fn note_git_head(&self, repository_root: &Path) {
        if let Some(head) = &self.environment.repository(repository_root).head {
            locked(&self.git_heads).insert(repository_root.to_owned(), head.clone());
        }
    }
}

impl ScanListing {
    /// The files to be read, in this folder and below it.
    pub fn all_pending_files(&self) -> Vec<&PendingFile> {
        let below =
            self.pending_folders.iter().flat_map(|folder| folder.listing.all_pending_files());
        self.pending_files.iter().chain(below).collect()
    }

    fn add_subfolder(&mut self, subfolder: UnlistedFolder<'_>, outcome: SubfolderOutcome) {
        let UnlistedFolder { name, mode, is_ignored, last } = subfolder;
        match (outcome, last) {
            (SubfolderOutcome::Gone, _) => {}
            (SubfolderOutcome::Skipped(reason), _) => {
                self.finished.push((name, TreeNode::Skipped { reason, fingerprint: None }));
            }
            (SubfolderOutcome::Listed(listing), Some(last)) if listing.is_same_as(last) => {
                self.finished.push((name, TreeNode::folder(mode, is_ignored, last.clone())));
            }
            (SubfolderOutcome::Listed(listing), _) => {
                self.pending_folders.push(PendingSubfolder { name, mode, is_ignored, listing });
            }
        }
    }

    fn is_same_as(&self, last: &SnapshotTree) -> bool {
        self.pending_files.is_empty()
            && self.pending_folders.is_empty()
            && self.rules_digest == last.rules_digest()
            && self.finished == last.entries()
    }
}

/// Reads a folder, and stops once it has found more than `limit` entries.
fn read_entries(folder: &Path, limit: u64) -> io::Result<DirectoryEntries> {
    let mut entries = DirectoryEntries::new();
    for entry in fs::read_dir(folder)?.take(limit as usize + 1) {
        let entry = entry?;
        match entry.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            metadata => entries.push((OsPath(entry.file_name().into()), metadata.ok())),
        }
    }
    Ok(entries)
}
