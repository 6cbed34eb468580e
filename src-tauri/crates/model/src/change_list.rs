//! The list of files that a turn changed, as its transcript shows it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::Problem;
use crate::path::ProjectPath;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub struct RecordId(pub i64);

/// Why a change is listed as a turn's, from the surest reason to the least sure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    Reported,
    /// It changed while one of the agent's commands ran.
    Unreported,
    /// A file that came, and is older than the turn.
    Older,
    /// In a repository that was moved.
    Repository,
    /// Git wrote it while one of the agent's commands ran.
    Checkout,
    /// The agent reported an edit, and the file changed in another way.
    Tangled,
    /// Another chat's command or edit explains it just as well.
    Contested,
    /// It changed while one of the agent's commands ran, and the user had a card to answer or was
    /// using a terminal tab.
    Attended,
    /// It changed before the agent woke by itself: through a background command, or by the user.
    Between,
    /// Nothing that the agent did explains it.
    Unexplained,
    /// The app may not have been running when it changed.
    Unwatched,
}

/// Why a path is not covered.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Gap {
    /// Only the first format has it, which covered nothing that was ignored.
    Ignored,
    /// It is ignored, and a build or an install makes such things.
    Built,
    TooLarge,
    /// It is one of more files, or more bytes, than a snapshot holds.
    NoRoom,
    /// It is the folder of a database server.
    Database,
    /// It is a secret file, whose copies are no longer kept.
    Expired,
    Unreadable,
    /// It is `.git`, or Sightline's own data.
    Internal,
    Outside,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Uncovered {
    /// Only to be shown.
    pub path: String,
    pub why: Gap,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ChangeKind {
    Added,
    Modified,
    Deleted,
    Renamed,
    /// Only its permissions have changed.
    Mode,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ChangedFile {
    pub path: ProjectPath,
    /// Where it was before a rename.
    pub from: Option<ProjectPath>,
    pub kind: ChangeKind,
    pub folder: bool,
    /// Added and removed. `None` for what has no lines.
    pub lines: Option<(u32, u32)>,
    /// `None` outside a turn.
    pub origin: Option<Origin>,
    pub undone: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct ChangeList {
    /// In a transcript, only the first few.
    pub files: Vec<ChangedFile>,
    pub count: usize,
    pub added: u32,
    pub removed: u32,
    /// Those that changed too, and can't be shown or undone. Again only the first few.
    pub uncovered: Vec<Uncovered>,
    pub uncovered_count: usize,
}

/// What ends a turn in its transcript.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct TurnChanges {
    pub turn: RecordId,
    pub list: ChangeList,
    /// Why there is no list.
    pub problem: Option<Problem>,
}

impl ChangeList {
    pub fn new(files: Vec<ChangedFile>, uncovered: Vec<Uncovered>) -> Self {
        let lines = files.iter().filter_map(|it| it.lines);
        let (added, removed) =
            lines.fold((0_u32, 0_u32), |a, b| (a.0.saturating_add(b.0), a.1.saturating_add(b.1)));
        let (count, uncovered_count) = (files.len(), uncovered.len());
        Self { files, count, added, removed, uncovered, uncovered_count }.first(usize::MAX, 100)
    }

    pub fn first(mut self, files: usize, uncovered: usize) -> Self {
        self.files.truncate(files);
        self.uncovered.truncate(uncovered);
        self
    }
}

impl Origin {
    pub fn is_sure(self) -> bool {
        self <= Self::Unreported
    }
}
