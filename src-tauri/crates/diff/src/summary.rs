//! What a client is told about a diff, apart from its lines.

use serde::Serialize;
use sightline_model::ProjectPath;
use ts_rs::TS;

use crate::file_state::FileState;

/// The facts about a diff that don't depend on which rows are on screen.
#[derive(Debug, Clone, Serialize, TS)]
pub struct DiffShape {
    /// The file's path before a rename.
    pub from: Option<ProjectPath>,
    pub before: Option<SideShape>,
    pub after: Option<SideShape>,
    pub binary: bool,
    /// The file holds secrets, so its lines are withheld.
    pub secret: bool,
    pub added: usize,
    pub removed: usize,
    pub row_count: usize,
    /// The highest line number on either side.
    pub last_line: usize,
    /// The row at which each hunk begins.
    pub hunks: Vec<usize>,
}

/// The facts about one side of a diff.
#[derive(Debug, Clone, Serialize, TS)]
pub struct SideShape {
    #[ts(type = "\"file\" | \"link\" | \"folder\" | \"large\"")]
    pub kind: &'static str,
    pub bytes: usize,
    /// The permission bits, in octal.
    pub mode: Option<String>,
    /// The encoding that the byte order mark names, if the file has one.
    pub encoding: Option<&'static str>,
}

impl SideShape {
    pub(crate) fn of((state, content): &(FileState, Vec<u8>)) -> Self {
        Self {
            kind: match state {
                FileState::File { .. } => "file",
                FileState::TooLarge => "large",
                FileState::Link { .. } => "link",
                FileState::Folder { .. } => "folder",
            },
            bytes: content.len(),
            mode: state.mode().map(|mode| format!("{mode:o}")),
            encoding: encoding_rs::Encoding::for_bom(content).map(|(encoding, _)| encoding.name()),
        }
    }
}
