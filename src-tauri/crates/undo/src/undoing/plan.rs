//! The preview of an undo that a client receives, and the choices that it sends back.

use serde::{Deserialize, Serialize};
use sightline_diff::{ConflictResolution, Overlap};
use sightline_model::{ChangedFile, ErrorInfo, ProjectPath, Uncovered};
use ts_rs::TS;

use crate::changes::reversal::UndoConflict;

#[derive(Debug, Clone, Serialize, TS)]
pub struct UndoPlan {
    pub files: Vec<PlannedFile>,
    pub uncovered: Vec<Uncovered>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct PlannedFile {
    /// What undoing does to the file. Its `path` is where it is now, and `from` is where it goes.
    pub file: ChangedFile,
    /// The file is undone unless the user leaves it out.
    pub ticked: bool,
    /// The file is already as undoing would leave it.
    pub settled: bool,
    /// The file also changed in ways that nothing explains, and those changes stay.
    pub shared: bool,
    #[serde(rename = "clash")]
    pub conflict: Option<UndoConflict>,
    /// The first few overlaps with later changes. A secret file shows none.
    pub overlaps: Vec<Overlap>,
    /// Why the file can't be undone.
    pub error: Option<ErrorInfo>,
    /// A digest of what is on disk, so that only what was shown is done.
    pub version: String,
}

/// A file that the user has chosen to undo.
#[derive(Debug, Clone, Deserialize, TS)]
pub struct UndoChoice {
    pub path: ProjectPath,
    /// The `version` that the preview gave for the file.
    pub version: String,
    #[serde(rename = "way")]
    pub resolution: ConflictResolution,
}
