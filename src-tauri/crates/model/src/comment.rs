//! The user's comment on a line of a diff.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::path::ProjectPath;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Comment {
    pub path: ProjectPath,
    pub line: u32,
    /// The line is one of the old version's.
    pub removed: bool,
    /// What it holds.
    pub quote: String,
    /// Empty to take the comment away.
    pub text: String,
    /// The user is typing it, or left it half-way. It waits in the composer and goes with no message.
    #[serde(default)]
    pub unfinished: bool,
}

impl Comment {
    pub fn is_beside(&self, other: &Self) -> bool {
        (&self.path, self.line, self.removed, &self.quote)
            == (&other.path, other.line, other.removed, &other.quote)
    }
}
