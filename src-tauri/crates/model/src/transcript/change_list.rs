//! The list of files that a turn changed, as its transcript shows it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::ErrorInfo;
use crate::paths::ProjectPath;

const MAX_UNCOVERED: usize = 100;

/// The id of a record in the undo history, such as that of a turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub struct ChangeRecordId(pub i64);

/// Why a change is listed as a turn's, from the surest reason to the least sure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ChangeOrigin {
    /// The agent reported the edit.
    Reported,
    /// The file changed while one of the agent's commands ran.
    Unreported,
    /// The file appeared during the turn, but is older than the turn.
    Older,
    /// The file is in a repository that was moved.
    Repository,
    /// Git wrote the file while one of the agent's commands ran.
    Checkout,
    /// The agent reported an edit, and the file changed in another way.
    Tangled,
    /// Another chat's command or edit explains the change just as well.
    Contested,
    /// The file changed while one of the agent's commands ran, and the user had a card to answer or
    /// was using a terminal tab.
    Attended,
    /// The file changed before the agent resumed work by itself. A background command or the user
    /// changed it.
    Between,
    /// Nothing that the agent did explains the change.
    Unexplained,
    /// The app may not have been running when the file changed.
    Unwatched,
}

impl ChangeOrigin {
    /// Whether the agent certainly made the change.
    pub fn is_sure(self) -> bool {
        self <= Self::Unreported
    }
}

/// Why snapshots don't cover a path, so that its changes can't be shown or undone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum UncoveredReason {
    /// The path is ignored. Only the first undo format has this reason, as it covered no ignored
    /// path.
    Ignored,
    /// The path is ignored, and is of a kind that a build or an install makes.
    Built,
    TooLarge,
    /// The snapshot had reached its limit of files or of bytes.
    NoRoom,
    /// The path is the folder of a database server.
    Database,
    /// The path is a secret file whose copies have been deleted.
    Expired,
    Unreadable,
    /// The path is `.git`, or Sightline's own data.
    Internal,
    /// The path is outside the project.
    Outside,
}

/// A path that changed, and that snapshots don't cover.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Uncovered {
    /// The path as text, for display only.
    pub path: String,
    pub why: UncoveredReason,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ChangeKind {
    Added,
    Modified,
    Deleted,
    Renamed,
    /// Only the file's permissions changed.
    Mode,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ChangedFile {
    pub path: ProjectPath,
    /// The file's path before a rename.
    pub from: Option<ProjectPath>,
    pub kind: ChangeKind,
    pub folder: bool,
    /// The numbers of added and removed lines, or `None` for something that has no lines.
    pub lines: Option<(u32, u32)>,
    /// Why the change is the turn's, or `None` in a list that is not of a turn.
    pub origin: Option<ChangeOrigin>,
    pub undone: bool,
}

/// Changed files, with totals that also count the files left out of the lists.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ChangeList {
    /// The changed files. A transcript keeps only the first few.
    pub files: Vec<ChangedFile>,
    pub count: usize,
    pub added: u32,
    pub removed: u32,
    /// The first few paths that changed too, but can't be shown or undone.
    pub uncovered: Vec<Uncovered>,
    pub uncovered_count: usize,
}

/// The entry that ends a turn in its transcript.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct TurnChanges {
    pub turn: ChangeRecordId,
    pub list: ChangeList,
    /// The error that kept the list from being made.
    pub error: Option<ErrorInfo>,
}

impl ChangeList {
    pub fn new(files: Vec<ChangedFile>, uncovered: Vec<Uncovered>) -> Self {
        let mut added = 0_u32;
        let mut removed = 0_u32;
        for (file_added, file_removed) in files.iter().filter_map(|file| file.lines) {
            added = added.saturating_add(file_added);
            removed = removed.saturating_add(file_removed);
        }
        let count = files.len();
        let uncovered_count = uncovered.len();
        let list = Self { files, count, added, removed, uncovered, uncovered_count };
        list.truncated(usize::MAX, MAX_UNCOVERED)
    }

    /// Keeps at most this many files and uncovered paths. The totals don't change.
    pub fn truncated(mut self, files: usize, uncovered: usize) -> Self {
        self.files.truncate(files);
        self.uncovered.truncate(uncovered);
        self
    }
}
