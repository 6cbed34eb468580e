//! The JSON in the `body` columns of `undo.db`. None of these types goes to a client.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use sightline_diff::{BlobId, FileState};
use sightline_model::{ChangeOrigin, ChangeRecordId, OsPath, ProjectPath, Uncovered};
use sightline_risk::is_secret_path;

use crate::storage::stored_form;

/// What was at a path, and what came to be there. `None` means that nothing was there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct PathEdit {
    pub before: Option<FileState>,
    pub after: Option<FileState>,
}

impl PathEdit {
    /// The edit from before the first of `edits` to after the last.
    pub fn spanning(edits: &[Self]) -> Self {
        Self {
            before: edits.first().and_then(|first| first.before),
            after: edits.last().and_then(|last| last.after),
        }
    }

    /// Whether the path was a folder, or is a new one.
    pub fn concerns_folder(self) -> bool {
        self.before.or(self.after).is_some_and(FileState::is_folder)
    }
}

/// What one record did to one path.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct PathChange {
    pub path: ProjectPath,
    /// The edits, in order. There are several if someone else's came between them, and overlaps
    /// them.
    pub edits: Vec<PathEdit>,
    #[serde(with = "stored_form")]
    pub origin: ChangeOrigin,
    /// How many lines were added and removed, or `None` if the file has no lines.
    #[serde(rename = "lines")]
    pub line_counts: Option<(u32, u32)>,
    /// The path is a folder that came or went with its entries, and is not listed itself.
    #[serde(rename = "implied")]
    pub is_implied: bool,
    #[serde(rename = "undone")]
    pub is_undone: bool,
    /// The file also changed in ways that nothing explains, which are no part of `edits`.
    #[serde(rename = "shared", default)]
    pub has_unexplained_edits: bool,
    /// A snapshot found the file to be secret. Ask `is_secret`, which also serves old records.
    #[serde(rename = "secret", default)]
    pub is_marked_secret: bool,
    /// For a database, an edit for each of `databases::JOURNAL_SUFFIXES`.
    #[serde(default)]
    pub journals: Option<Vec<PathEdit>>,
}

impl PathChange {
    pub fn new(path: ProjectPath, edits: Vec<PathEdit>, origin: ChangeOrigin) -> Self {
        Self {
            path,
            edits,
            origin,
            line_counts: None,
            is_implied: false,
            is_undone: false,
            has_unexplained_edits: false,
            is_marked_secret: false,
            journals: None,
        }
    }

    /// Whether the file is secret. Records of format 1 have no mark, so the name counts too.
    pub fn is_secret(&self) -> bool {
        self.is_marked_secret || is_secret_path(&self.path.to_display_string())
    }

    /// Replaces the origin with `origin` if that one is less certain.
    pub fn weaken_origin(&mut self, origin: ChangeOrigin) {
        self.origin = self.origin.max(origin);
    }
}

/// Everything that one record changed.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RecordBody {
    pub changes: Vec<PathChange>,
    /// The paths that changed too, and can't be shown or undone.
    #[serde(with = "stored_form")]
    pub uncovered: Vec<Uncovered>,
    /// The files that hold a secret have been taken out of `changes`.
    #[serde(rename = "has_expired")]
    pub secrets_expired: bool,
}

/// A path was found changed while a turn ran.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct FileObservation {
    pub path: ProjectPath,
    pub before: Option<FileState>,
    pub after: Option<FileState>,
    /// From the tick at which the path was last seen as `before`, to when it was seen as `after`.
    #[serde(rename = "during")]
    pub ticks: Range<i64>,
    /// The file system's own time of the change, in milliseconds since 1970.
    pub changed_at: Option<i64>,
}

impl FileObservation {
    pub fn edit(&self) -> PathEdit {
        PathEdit { before: self.before, after: self.after }
    }
}

/// The user, git or an agent did something that can change files.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct WriteAction {
    /// The ticks during which the action was under way.
    #[serde(rename = "during")]
    pub ticks: Range<i64>,
    pub kind: WriteActionKind,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum WriteActionKind {
    /// The user worked on these files or folders in Sightline.
    #[serde(rename = "user")]
    User {
        #[serde(rename = "places")]
        paths: Vec<OsPath>,
    },
    /// Git moved HEAD, and with it these files or folders.
    #[serde(rename = "checkout")]
    Checkout {
        #[serde(rename = "places")]
        paths: Vec<OsPath>,
    },
    /// An agent ran a command in the project at `root`.
    #[serde(rename = "command")]
    Command {
        turn: ChangeRecordId,
        root: OsPath,
        /// When the command ran, in milliseconds since 1970. A change at another time is not the
        /// command's.
        #[serde(rename = "times")]
        wall_time: Range<i64>,
    },
    /// An agent edited these files.
    #[serde(rename = "edit")]
    Edit {
        turn: ChangeRecordId,
        #[serde(rename = "places")]
        paths: Vec<OsPath>,
        replacements: Vec<StoredReplacement>,
        /// The agent waited for permission, so the files were observed just before the edit.
        #[serde(rename = "asked")]
        asked_permission: bool,
    },
}

/// What an agent says it did to a file. The two texts are blobs, of the whole file or of a part.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct StoredReplacement {
    #[serde(rename = "place")]
    pub path: OsPath,
    /// The replaced text, or `None` if the agent wrote the whole file.
    pub old: Option<BlobId>,
    pub new: BlobId,
}

#[cfg(test)]
mod tests {
    use serde::de::DeserializeOwned;

    use super::*;
    use crate::snapshots::tree::SnapshotTree;

    /// Asserts that `json` is read, and is written back byte for byte. `ID` stands for a digest.
    fn assert_round_trip<T: Serialize + DeserializeOwned>(json: &str) {
        let json: String = json.split_whitespace().collect();
        let json = json.replace("ID", r#""47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU""#);
        let value: T = serde_json::from_str(&json).unwrap();
        assert_eq!(serde_json::to_string(&value).unwrap(), json);
    }

    #[test]
    fn a_record_body_keeps_its_stored_names() {
        assert_round_trip::<RecordBody>(
            r#"{"changes":[{"path":"a.db",
                "edits":[{"before":{"file":{"id":ID,"mode":420}},"after":"uncopied"}],
                "origin":"tangled","lines":[1,2],"implied":true,"undone":true,"shared":true,
                "secret":true,"journals":[{"before":null,"after":{"link":{"id":ID}}}]}],
                "uncovered":[{"path":"b","why":"no-room"}],"has_expired":true}"#,
        );
    }

    #[test]
    fn evidence_keeps_its_stored_names() {
        assert_round_trip::<FileObservation>(
            r#"{"path":"a","before":null,"after":{"folder":{"mode":493}},
                "during":{"start":1,"end":2},"changed_at":3}"#,
        );
        for kind in [
            r#"{"user":{"places":["a"]}}"#,
            r#"{"checkout":{"places":["a"]}}"#,
            r#"{"command":{"turn":1,"root":"a","times":{"start":3,"end":4}}}"#,
            r#"{"edit":{"turn":1,"places":["a"],
                "replacements":[{"place":"a","old":ID,"new":ID}],"asked":true}}"#,
        ] {
            let action = format!(r#"{{"during":{{"start":1,"end":2}},"kind":{kind}}}"#);
            assert_round_trip::<WriteAction>(&action);
        }
    }

    #[test]
    fn a_tree_keeps_its_stored_bytes() {
        assert_round_trip::<SnapshotTree>(
            r#"{"rules":7,"entries":[
                ["a",{"leaf":{"state":{"file":{"id":ID,"mode":420}},"stamp":null}}],
                ["b",{"leaf":{"state":{"link":{"id":ID}},"stamp":1,"ignored":true,"secret":true}}],
                ["c",{"folder":{"mode":493,"id":ID}}],
                ["d",{"folder":{"mode":493,"ignored":true,"id":ID}}],
                ["e",{"skipped":{"why":"too-large","stamp":2}}]]}"#,
        );
    }
}
