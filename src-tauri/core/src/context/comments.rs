//! The user's comments on lines of a diff, and how they read in a message.

use std::path::Path;

use serde::{Deserialize, Serialize};
use sightline_mask::MASK;
use ts_rs::TS;

use super::block::written;
use super::secrets::shareable;
use crate::files::ProjectPath;
use crate::locale::say;

pub const MAX_COMMENTS: usize = 100;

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
    /// The user didn't type the quote, so it is filtered as the eye's passages are. It reads the disk.
    pub(crate) fn without_secrets(self, root: &Path) -> Self {
        let quote = shareable(root, &self.path, &self.quote).unwrap_or_else(|| MASK.to_owned());
        Self { quote, ..self }
    }

    pub(crate) fn is_beside(&self, other: &Self) -> bool {
        (&self.path, self.line, self.removed, &self.quote)
            == (&other.path, other.line, other.removed, &other.quote)
    }
}

/// The user's text, and then each comment below its line.
pub fn with_comments(text: &str, comments: &[Comment]) -> String {
    let comments: Vec<&Comment> = comments.iter().filter(|it| !it.unfinished).collect();
    let written = comments.iter().map(|Comment { path, line, removed, quote, text, .. }| {
        let heading = if *removed { "comment-on-removed" } else { "comment-on-line" };
        let place =
            say(heading, &[("path", &written(&path.readable())), ("line", &line.to_string())]);
        format!("{place}\n> {}\n{}", quote.trim().replace(char::is_control, " "), text.trim())
    });
    let own = Some(text.to_owned()).filter(|it| comments.is_empty() || !it.trim().is_empty());
    own.into_iter().chain(written).collect::<Vec<_>>().join("\n\n")
}
