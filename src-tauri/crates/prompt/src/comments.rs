//! Adds the user's comments on lines of a diff to a message.

use std::path::Path;

use sightline_locale::Language;
use sightline_mask::MASK;
use sightline_model::Comment;

use crate::block::escape_path;
use crate::secrets::shareable;

pub const MAX_COMMENTS: usize = 100;

/// Returns the user's text, followed by each finished comment below the line that it is about.
pub fn with_comments(text: &str, comments: &[Comment], language: Language) -> String {
    let comments: Vec<&Comment> = comments.iter().filter(|comment| !comment.unfinished).collect();
    let paragraphs = comments.iter().map(|Comment { path, line, removed, quote, text, .. }| {
        let heading = if *removed { "comment-on-removed" } else { "comment-on-line" };
        let location = language.translate(
            heading,
            &[("path", &escape_path(&path.to_display_string())), ("line", &line.to_string())],
        );
        format!("{location}\n> {}\n{}", quote.trim().replace(char::is_control, " "), text.trim())
    });
    let keeps_text = comments.is_empty() || !text.trim().is_empty();
    let first = keeps_text.then(|| text.to_owned());
    first.into_iter().chain(paragraphs).collect::<Vec<_>>().join("\n\n")
}

/// Masks the line that a comment quotes. The user didn't type it, so it is filtered as a view's
/// passages are. This reads the disk.
pub fn comment_without_secrets(comment: Comment, root: &Path) -> Comment {
    let quote = shareable(root, &comment.path, &comment.quote).unwrap_or_else(|| MASK.to_owned());
    Comment { quote, ..comment }
}
