//! What a client is told about each record of a thread.

use serde::Serialize;
use sightline_model::ChangeRecordId;
use ts_rs::TS;

/// What made a record's changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum RecordKind {
    Turn,
    Undo,
    /// The reversal of an undo or a revert.
    Redo,
    /// The reversal of one hunk or one file of a diff.
    Revert,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct RecordSummary {
    pub id: ChangeRecordId,
    pub kind: RecordKind,
    /// For a turn, the position of its message in the transcript.
    pub position: Option<u32>,
    /// How many of the record's files have not been undone.
    pub standing: u32,
    /// How many of the record's files have been undone.
    pub undone: u32,
    /// The records whose changes this one takes back.
    pub reverses: Vec<ChangeRecordId>,
}
