//! The content of a snapshot: a tree of folders, which shares what hasn't changed with the last one.
//!
//! Each folder is a blob of JSON whose digest is its id, so its serialised form must not change.

use std::collections::BTreeSet;
use std::ops::Not;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sightline_diff::{BlobId, FileState};
use sightline_model::{OsPath, ProjectPath, Result, Uncovered, UncoveredReason};

use crate::storage::blob_store::{BlobStore, storage_error};
use crate::storage::stored_form;

/// The most files that a `TreeDiff` lists as newly skipped.
const MAX_NEWLY_SKIPPED: usize = 5_000;

/// One folder of a snapshot.
#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SnapshotTree {
    #[serde(skip)]
    id: BlobId,
    /// The digest of the ignore rules that applied in the folder.
    #[serde(rename = "rules")]
    rules_digest: u64,
    /// The folder's entries, in the order of `sort_entries`.
    entries: Vec<(OsPath, TreeNode)>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum TreeNode {
    /// A file or a link.
    #[serde(rename = "leaf")]
    Leaf {
        state: FileState,
        /// The file's fingerprint, or `None` if it was too new for its times to show another change.
        #[serde(rename = "stamp")]
        fingerprint: Option<u64>,
        #[serde(rename = "ignored", default, skip_serializing_if = "Not::not")]
        is_ignored: bool,
        #[serde(rename = "secret", default, skip_serializing_if = "Not::not")]
        is_secret: bool,
    },
    #[serde(rename = "folder")]
    Folder {
        mode: u32,
        #[serde(rename = "ignored", default, skip_serializing_if = "Not::not")]
        is_ignored: bool,
        /// The id of `subtree`.
        id: BlobId,
        #[serde(skip)]
        subtree: Arc<SnapshotTree>,
    },
    /// An entry that was not copied.
    #[serde(rename = "skipped")]
    Skipped {
        #[serde(rename = "why", with = "stored_form")]
        reason: UncoveredReason,
        /// The fingerprint of a skipped file whose changes are worth naming to the user.
        #[serde(rename = "stamp")]
        fingerprint: Option<u64>,
    },
}

/// How two snapshots differ.
#[derive(Default)]
pub struct TreeDiff {
    /// The paths whose state differs.
    pub changed: BTreeSet<ProjectPath>,
    /// The paths that differ, and that either snapshot skipped.
    pub uncovered: Vec<Uncovered>,
    /// The files that were covered, and have since grown too large or come to lie in a skipped
    /// folder. There are at most `MAX_NEWLY_SKIPPED`.
    pub newly_skipped: Vec<ProjectPath>,
}

/// Sorts a folder's entries by the bytes of their names.
pub fn sort_entries(entries: &mut [(OsPath, TreeNode)]) {
    entries.sort_unstable_by(|(left, _), (right, _)| left.0.as_os_str().cmp(right.0.as_os_str()));
}

impl TreeNode {
    pub fn folder(mode: u32, is_ignored: bool, subtree: Arc<SnapshotTree>) -> Self {
        Self::Folder { mode, is_ignored, id: subtree.id, subtree }
    }

    pub fn subtree(&self) -> Option<&Arc<SnapshotTree>> {
        match self {
            Self::Folder { subtree, .. } => Some(subtree),
            _ => None,
        }
    }

    /// The entry's state, or the reason why it was skipped.
    fn state(&self) -> Result<FileState, UncoveredReason> {
        match *self {
            Self::Leaf { state, .. } => Ok(state),
            Self::Folder { mode, .. } => Ok(FileState::Folder { mode }),
            Self::Skipped { reason, .. } => Err(reason),
        }
    }

    /// Whether the entry, or something in it, was skipped because the snapshot was full.
    fn exceeds_limits(&self) -> bool {
        match self {
            Self::Skipped { reason, .. } => *reason == UncoveredReason::NoRoom,
            Self::Folder { subtree, .. } => subtree.any_exceeds_limits(),
            Self::Leaf { .. } => false,
        }
    }
}

impl SnapshotTree {
    /// Makes a tree of sorted `entries`, and puts it in the store.
    pub fn store(
        store: &BlobStore,
        rules_digest: u64,
        entries: Vec<(OsPath, TreeNode)>,
    ) -> Result<Arc<Self>> {
        let mut tree = Self { id: BlobId::default(), rules_digest, entries };
        let json = serde_json::to_vec(&tree).map_err(storage_error)?;
        tree.id = BlobId::of(&json);
        store.put(tree.id, &json)?;
        Ok(Arc::new(tree))
    }

    /// Reads one folder, and leaves the subtrees of its folders empty.
    pub fn load_shallow(store: &BlobStore, id: BlobId) -> Result<Self> {
        Ok(Self { id, ..serde_json::from_slice(&store.get(id)?).map_err(storage_error)? })
    }

    /// Reads a whole tree. Folders that are the same in `similar` are shared instead of read.
    pub fn load(store: &BlobStore, id: BlobId, similar: Option<&Arc<Self>>) -> Result<Arc<Self>> {
        if let Some(same) = similar.filter(|similar| similar.id == id) {
            return Ok(same.clone());
        }
        let mut tree = Self::load_shallow(store, id)?;
        tree.entries.shrink_to_fit();
        for (name, node) in &mut tree.entries {
            if let TreeNode::Folder { id, subtree, .. } = node {
                let similar = similar.and_then(|similar| similar.get(name)?.subtree());
                *subtree = Self::load(store, *id, similar)?;
            }
        }
        Ok(Arc::new(tree))
    }

    pub fn id(&self) -> BlobId {
        self.id
    }

    pub fn rules_digest(&self) -> u64 {
        self.rules_digest
    }

    pub fn entries(&self) -> &[(OsPath, TreeNode)] {
        &self.entries
    }

    pub fn get(&self, name: &OsPath) -> Option<&TreeNode> {
        let name = name.0.as_os_str();
        let index = self.entries.binary_search_by(|(own, _)| own.0.as_os_str().cmp(name)).ok()?;
        Some(&self.entries[index].1)
    }

    /// What was at `path`, or the reason why the snapshot doesn't know.
    pub fn state_at(&self, path: &ProjectPath) -> Result<Option<FileState>, UncoveredReason> {
        self.find(path).map(TreeNode::state).transpose()
    }

    pub fn has_folder(&self, path: &ProjectPath) -> bool {
        path.parent().is_none() || self.find(path).and_then(TreeNode::subtree).is_some()
    }

    pub fn has_entries_in(&self, path: &ProjectPath) -> bool {
        self.find(path).and_then(TreeNode::subtree).is_some_and(|tree| !tree.entries.is_empty())
    }

    pub fn is_secret(&self, path: &ProjectPath) -> bool {
        matches!(self.find(path), Some(TreeNode::Leaf { is_secret: true, .. }))
    }

    /// Whether the path, or something in it, was skipped because the snapshot was full.
    pub fn exceeds_limits_at(&self, path: &ProjectPath) -> bool {
        if path.parent().is_none() {
            return self.any_exceeds_limits();
        }
        self.find(path).is_some_and(TreeNode::exceeds_limits)
    }

    /// Compares this snapshot with a later one. A path that either skipped never counts as changed,
    /// because a file that comes to be covered isn't new.
    pub fn compare(&self, later: &Self) -> TreeDiff {
        let mut diff = TreeDiff::default();
        diff.add_folder(&ProjectPath::default(), Some(self), Some(later));
        diff
    }

    /// The node at `path`, or the skipped folder that holds it.
    fn find(&self, path: &ProjectPath) -> Option<&TreeNode> {
        let relative = path.join_to("".as_ref());
        let mut names = relative.iter().map(|name| OsPath(name.into()));
        let mut node = self.get(&names.next()?)?;
        for name in names {
            if matches!(node, TreeNode::Skipped { .. }) {
                break;
            }
            node = node.subtree()?.get(&name)?;
        }
        Some(node)
    }

    fn any_exceeds_limits(&self) -> bool {
        self.entries.iter().any(|(_, node)| node.exceeds_limits())
    }
}

impl TreeDiff {
    fn add_folder(
        &mut self,
        folder: &ProjectPath,
        old: Option<&SnapshotTree>,
        new: Option<&SnapshotTree>,
    ) {
        if old.map(SnapshotTree::id) == new.map(SnapshotTree::id) {
            return;
        }
        let entries = old.into_iter().chain(new).flat_map(SnapshotTree::entries);
        let names: BTreeSet<_> = entries.map(|(name, _)| name.0.as_os_str()).collect();
        for name in names {
            let key = OsPath(name.into());
            let old_node = old.and_then(|tree| tree.get(&key));
            let new_node = new.and_then(|tree| tree.get(&key));
            if old_node != new_node {
                self.add_entry(folder.child(name), old_node, new_node);
            }
        }
    }

    fn add_entry(&mut self, path: ProjectPath, old: Option<&TreeNode>, new: Option<&TreeNode>) {
        match (old.map(TreeNode::state).transpose(), new.map(TreeNode::state).transpose()) {
            (_, Err(reason)) | (Err(reason), _) => {
                self.uncovered.push(Uncovered { path: path.to_display_string(), why: reason });
                if let Some(old) = old
                    && matches!(
                        reason,
                        UncoveredReason::TooLarge
                            | UncoveredReason::Built
                            | UncoveredReason::NoRoom
                    )
                {
                    self.add_newly_skipped(path, old);
                }
            }
            (Ok(before), Ok(after)) => {
                let old_subtree = old.and_then(TreeNode::subtree).map(Arc::as_ref);
                let new_subtree = new.and_then(TreeNode::subtree).map(Arc::as_ref);
                self.add_folder(&path, old_subtree, new_subtree);
                if before != after {
                    self.changed.insert(path);
                }
            }
        }
    }

    fn add_newly_skipped(&mut self, path: ProjectPath, old: &TreeNode) {
        if self.newly_skipped.len() >= MAX_NEWLY_SKIPPED {
            return;
        }
        match old {
            TreeNode::Leaf { .. } => self.newly_skipped.push(path),
            TreeNode::Folder { subtree, .. } => {
                for (name, node) in &subtree.entries {
                    self.add_newly_skipped(path.child(name.0.as_os_str()), node);
                }
            }
            TreeNode::Skipped { .. } => {}
        }
    }
}
