//! The user's comment on a line of a diff.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::paths::ProjectPath;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Comment {
    pub path: ProjectPath,
    pub line: u32,
    /// Whether the line belongs to the old version of the file.
    pub removed: bool,
    /// The text of the line.
    pub quote: String,
    /// The user's words. An empty text deletes the comment.
    pub text: String,
    /// Whether the user is still typing the comment. Such a comment waits in the composer and goes
    /// with no message.
    pub unfinished: bool,
}

impl Comment {
    /// Whether both comments are on the same line of the same diff.
    pub fn is_on_same_line(&self, other: &Self) -> bool {
        self.path == other.path
            && self.line == other.line
            && self.removed == other.removed
            && self.quote == other.quote
    }
}
