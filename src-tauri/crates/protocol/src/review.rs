//! The arguments and replies of the commands that show file changes.

use serde::{Deserialize, Serialize};
use sightline_diff::{ConflictResolution, DiffRow, DiffShape};
use sightline_model::{ChangeRecordId, ProjectId, ThreadId};
use ts_rs::TS;

/// The number of rows in one page of a diff.
pub const PAGE_ROWS: usize = 100;

/// The set of file changes that is under review.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Scope {
    /// The changes of one turn.
    Turn { thread: ThreadId, turn: ChangeRecordId },
    /// The changes of all of a thread's turns.
    Thread { thread: ThreadId },
    /// The changes since git's HEAD. The agent of `thread` is told about a revert.
    Uncommitted { project: ProjectId, thread: Option<ThreadId> },
    /// The changes that undoing these records would make.
    Undo {
        project: ProjectId,
        thread: Option<ThreadId>,
        records: Vec<ChangeRecordId>,
        way: ConflictResolution,
    },
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct OpenDiff {
    /// The diff's id, which is the same for the same two versions of a file.
    pub id: String,
    pub shape: DiffShape,
    /// The first page of rows.
    pub rows: Vec<DiffRow>,
    /// The indexes of the hunks that the file on disk doesn't contain.
    pub reverted: Vec<usize>,
}
