//! Runs every detector on a text, and combines what they find.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::patterns::compile;
use crate::private_keys::has_private_key_header;
use crate::spans::{self, Span};
use crate::{assignments, private_keys, registered, rule_set, values};

/// A rule's match that is shorter than this doesn't count as a token.
const MIN_TOKEN_LENGTH: usize = 20;

/// The secrets in `text`, in order. No span touches the next one, or holds a line break.
pub fn find_secrets(text: &str) -> Vec<Span> {
    spans::normalize(text, [find_by_pattern(text), registered::find_values(text)].concat())
}

/// Whether `text` holds a private key, or a token of a known format. Unlike a value that only has a
/// secret name, such a secret is seldom made up for a test.
pub fn contains_token(text: &str) -> bool {
    let hits = rule_set::find_keywords(text);
    rule_set::find_tokens(text, &hits).iter().any(|span| span.len() >= MIN_TOKEN_LENGTH)
        || has_private_key_header(text)
        || !private_keys::find_lines(text, &hits.key_boundaries).is_empty()
}

/// The secrets that can be recognised from the text alone, unsorted and possibly overlapping.
pub(crate) fn find_by_pattern(text: &str) -> Vec<Span> {
    if text.len() < values::MIN_SECRET_LENGTH {
        return Vec::new();
    }
    let text = blank_out_escapes(text);
    let hits = rule_set::find_keywords(&text);
    let mut spans = rule_set::find_tokens(&text, &hits);
    spans.extend(assignments::find_values(&text, &hits.secret_names));
    spans.extend(private_keys::find_lines(&text, &hits.key_boundaries));
    spans
}

/// Replaces escapes such as `\n`, and colour codes, with white space of the same length. Their last
/// letter would otherwise pass for the start of the next word.
fn blank_out_escapes(text: &str) -> Cow<'_, str> {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| compile(r"\\[nrt]|\x1b\[[0-9;]*m"));
    ESCAPE.replace_all(text, |captures: &Captures<'_>| match &captures[0] {
        r"\n" | r"\r" => "\n\n".to_owned(),
        other => " ".repeat(other.len()),
    })
}
