//! The user's comments on lines of a diff, and how they read in a message.

use std::path::Path;

use sightline_locale::say;
use sightline_mask::MASK;
use sightline_model::Comment;

use crate::block::written;
use crate::secrets::shareable;

pub const MAX_COMMENTS: usize = 100;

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

/// The user didn't type the quote, so it is filtered as the eye's passages are. It reads the disk.
pub fn comment_without_secrets(comment: Comment, root: &Path) -> Comment {
    let quote = shareable(root, &comment.path, &comment.quote).unwrap_or_else(|| MASK.to_owned());
    Comment { quote, ..comment }
}
