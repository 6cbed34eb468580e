//! Masks a text while it grows. Its end may be the first half of a secret, so that is held back
//! until more has come.

use std::borrow::Cow;

use crate::values::{digits, pieces};
use crate::{Span, cover, find, learned};

/// What stands further apart than this has no bearing on whether something is a secret.
const REACH: usize = 600;
/// The part that is read again is never longer, however many secrets it holds.
const LONGEST_UNSETTLED: usize = 64 << 10;
const SHORTEST_HELD: usize = 8;
const LONGEST_HELD: usize = 4 << 10;

/// One growing text. Each update reads only the text's end, so the cost follows what was added.
#[derive(Clone, Default)]
pub struct Stream {
    masked: String,
    /// So many bytes of the text can no longer change their masks.
    settled: usize,
    /// The length of those in `masked`.
    settled_masked: usize,
}

impl Stream {
    /// What may be shown of the text so far.
    pub fn masked(&self) -> &str {
        &self.masked
    }

    /// `text` is all of it so far. Gives what was added to [`Self::masked`], or `None` if what was
    /// there has changed too.
    pub fn update(&mut self, text: &str) -> Option<&str> {
        let rest = &text[self.settled..];
        let spans = find(rest);
        let masked = cover_up_to(rest, &spans, held_from(rest, &spans));
        let known = self.masked.len();
        // A word that was shown before it became suspect stays, until it is known what it is.
        let is_behind = self.masked[self.settled_masked..].starts_with(&*masked);
        let only_grows = is_behind || masked.starts_with(&self.masked[self.settled_masked..]);
        if !is_behind {
            self.masked.truncate(self.settled_masked);
            self.masked.push_str(&masked);
            let settled = settled_up_to(rest, &spans);
            self.settled_masked += cover_up_to(rest, &spans, settled).len();
            self.settled += settled;
        }
        only_grows.then(|| &self.masked[known..])
    }
}

/// Masks a text to which more may be added, and leaves out an end that may become a secret.
pub fn mask_unfinished(text: &str) -> Cow<'_, str> {
    let spans = find(text);
    cover_up_to(text, &spans, held_from(text, &spans))
}

/// `end` is inside no span.
fn cover_up_to<'a>(text: &'a str, spans: &[Span], end: usize) -> Cow<'a, str> {
    cover(&text[..end], &spans[..spans.partition_point(|span| span.end <= end)])
}

/// Moves `place` out of a span, to its start.
fn outside(spans: &[Span], place: usize) -> usize {
    spans.iter().find(|span| span.contains(&place)).map_or(place, |span| span.start)
}

fn held_from(text: &str, spans: &[Span]) -> usize {
    let word = text.bytes().rev().take(LONGEST_HELD + 1).take_while(u8::is_ascii_graphic).count();
    let word = if word > LONGEST_HELD { "" } else { &text[text.len() - word..] };
    let is_in_token = |c: char| c.is_ascii_alphanumeric() || "_-+/=.~".contains(c);
    let token = &word[word.trim_end_matches(is_in_token).len()..];
    let is_token = token.len() >= SHORTEST_HELD
        && digits(token) < token.len()
        && (digits(token) > 0 || pieces(token) > 2);
    // In an address, what follows the user's name is a password or a port.
    let password = word.rsplit_once("://").and_then(|(_, address)| address.split_once(':'));
    let password = password.filter(|(user, rest)| !user.contains('/') && digits(rest) < rest.len());
    let password =
        password.filter(|(_, rest)| !rest.trim_start_matches(char::is_numeric).starts_with('/'));

    let starts = [
        is_token.then(|| text.len() - token.len()),
        password.map(|(_, rest)| text.len() - rest.len()),
        spans.last().filter(|span| span.end == text.len()).map(|span| span.start),
        learned::unfinished(text),
    ];
    outside(spans, starts.into_iter().flatten().min().unwrap_or(text.len()))
}

/// A place from which the text can be read as if it began there, or else 0.
fn settled_up_to(text: &str, spans: &[Span]) -> usize {
    let earlier =
        &text[..text.floor_char_boundary(text.len().saturating_sub(LONGEST_HELD + REACH))];
    let recent = &text[..text.floor_char_boundary(text.len().saturating_sub(REACH))];
    let is_clear = |place: &usize| {
        spans.iter().all(|span| span.end + REACH < *place || place + REACH < span.start)
    };
    // A word that is held back begins after the last line break and the last space.
    let edge = recent.rfind('\n').or_else(|| recent.rfind(' ')).map(|edge| edge + 1);
    let place = edge.filter(|edge| *edge >= earlier.len()).unwrap_or(earlier.len());
    let place = Some(place).filter(|place| is_clear(place) || text.len() > LONGEST_UNSETTLED);
    outside(spans, place.unwrap_or(0)).min(held_from(text, spans))
}
