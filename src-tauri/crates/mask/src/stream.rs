//! Masks a text while it grows. The text's end may be the first half of a secret, so that end is
//! held back until more has come.

use std::borrow::Cow;

use crate::detection::find_secrets;
use crate::registered;
use crate::spans::{Span, mask_spans};
use crate::values::{count_digits, count_segments};

/// Text that is further away than this many bytes has no bearing on whether something is a secret.
const CONTEXT_BYTES: usize = 600;
/// The part of a text that is scanned again is never longer than this, however many secrets it
/// holds.
const MAX_UNSETTLED_BYTES: usize = 64 << 10;
/// A last word that is shorter than this isn't held back as a possible token.
const MIN_HELD_BYTES: usize = 8;
/// A last word that is longer than this isn't held back.
const MAX_HELD_BYTES: usize = 4 << 10;

/// The masked form of one growing text. Each update scans only the text's end, so its cost follows
/// the amount that was added.
#[derive(Clone, Default)]
pub struct MaskedStream {
    masked: String,
    /// The length of the text's start whose masks can't change any more.
    settled_length: usize,
    /// The length of that settled start in `masked`.
    settled_masked_length: usize,
}

impl MaskedStream {
    /// What may be shown of the text so far.
    pub fn masked(&self) -> &str {
        &self.masked
    }

    /// Takes the whole text so far. Returns what was appended to [`Self::masked`], or `None` if its
    /// earlier contents have changed too.
    pub fn update(&mut self, text: &str) -> Option<&str> {
        let unsettled = &text[self.settled_length..];
        let spans = find_secrets(unsettled);
        let showable = mask_prefix(unsettled, &spans, held_back_start(unsettled, &spans));
        let shown = &self.masked[self.settled_masked_length..];
        // A word that was shown before it became suspect stays until it is known to be a secret.
        if shown.starts_with(&*showable) {
            return Some("");
        }
        let only_appends = showable.starts_with(shown);
        let previous_length = self.masked.len();
        self.masked.truncate(self.settled_masked_length);
        self.masked.push_str(&showable);
        let newly_settled = settled_end(unsettled, &spans);
        self.settled_length += newly_settled;
        self.settled_masked_length += mask_prefix(unsettled, &spans, newly_settled).len();
        only_appends.then(|| &self.masked[previous_length..])
    }
}

/// Masks a text to which more may be added, and leaves out an end that may become a secret.
pub fn mask_unfinished(text: &str) -> Cow<'_, str> {
    let spans = find_secrets(text);
    mask_prefix(text, &spans, held_back_start(text, &spans))
}

/// Masks the text up to the offset `end`, which must not be inside a span.
fn mask_prefix<'a>(text: &'a str, spans: &[Span], end: usize) -> Cow<'a, str> {
    mask_spans(&text[..end], &spans[..spans.partition_point(|span| span.end <= end)])
}

/// The start of the span that holds the offset, or else the offset itself.
fn move_out_of_span(spans: &[Span], offset: usize) -> usize {
    spans.iter().find(|span| span.contains(&offset)).map_or(offset, |span| span.start)
}

/// The offset from which the text's end may become a secret, or else the text's length.
fn held_back_start(text: &str, spans: &[Span]) -> usize {
    let word = last_word(text);
    let starts = [
        partial_token(word).map(|token| text.len() - token.len()),
        partial_url_password(word).map(|password| text.len() - password.len()),
        spans.last().filter(|span| span.end == text.len()).map(|span| span.start),
        registered::find_partial_value(text),
    ];
    move_out_of_span(spans, starts.into_iter().flatten().min().unwrap_or(text.len()))
}

/// The visible ASCII characters at the end of the text, unless they are too many to hold back.
fn last_word(text: &str) -> &str {
    let length =
        text.bytes().rev().take(MAX_HELD_BYTES + 1).take_while(u8::is_ascii_graphic).count();
    if length > MAX_HELD_BYTES { "" } else { &text[text.len() - length..] }
}

/// The end of the word, if that end looks like the first part of a token.
fn partial_token(word: &str) -> Option<&str> {
    let is_token_char = |c: char| c.is_ascii_alphanumeric() || "_-+/=.~".contains(c);
    let token = &word[word.trim_end_matches(is_token_char).len()..];
    let digits = count_digits(token);
    let looks_like_token = token.len() >= MIN_HELD_BYTES
        && digits < token.len()
        && (digits > 0 || count_segments(token) > 2);
    looks_like_token.then_some(token)
}

/// What follows the colon after a URL's user name, unless it is plainly a port.
fn partial_url_password(word: &str) -> Option<&str> {
    let (_, authority) = word.rsplit_once("://")?;
    let (user, rest) = authority.split_once(':')?;
    let is_port = count_digits(rest) == rest.len()
        || rest.trim_start_matches(char::is_numeric).starts_with('/');
    (!user.contains('/') && !is_port).then_some(rest)
}

/// An offset from which the text can be scanned as if it began there, or else 0.
fn settled_end(text: &str, spans: &[Span]) -> usize {
    let earliest =
        text.floor_char_boundary(text.len().saturating_sub(MAX_HELD_BYTES + CONTEXT_BYTES));
    let before_context =
        &text[..text.floor_char_boundary(text.len().saturating_sub(CONTEXT_BYTES))];
    // A word that is held back begins after the last line break and after the last space.
    let separator = before_context.rfind('\n').or_else(|| before_context.rfind(' '));
    let offset = separator.map_or(earliest, |separator| earliest.max(separator + 1));
    let is_far_from_secrets = spans
        .iter()
        .all(|span| span.end + CONTEXT_BYTES < offset || offset + CONTEXT_BYTES < span.start);
    if !is_far_from_secrets && text.len() <= MAX_UNSETTLED_BYTES {
        return 0;
    }
    move_out_of_span(spans, offset).min(held_back_start(text, spans))
}
