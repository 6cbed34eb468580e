//! The ranges of a text that hold secrets, and how they are replaced with masks.

use std::borrow::Cow;
use std::ops::Range;

/// The text that replaces a secret. No code is spelled like this, so a mask can be told from a
/// file's own text.
pub const MASK: &str = "[masked value]";

/// The range of bytes that a secret takes up in a text.
pub type Span = Range<usize>;

/// Replaces each span with a mask. The spans must be in order, and must not overlap.
pub fn mask_spans<'a>(text: &'a str, spans: &[Span]) -> Cow<'a, str> {
    if spans.is_empty() {
        return Cow::Borrowed(text);
    }
    let mut masked = String::with_capacity(text.len());
    let mut copied_up_to = 0;
    for span in spans {
        masked.push_str(&text[copied_up_to..span.start]);
        masked.push_str(MASK);
        copied_up_to = span.end;
    }
    masked.push_str(&text[copied_up_to..]);
    Cow::Owned(masked)
}

/// Sorts the spans, merges those that touch, and splits them at line breaks.
pub(crate) fn normalize(text: &str, mut spans: Vec<Span>) -> Vec<Span> {
    spans.sort_by_key(|span| span.start);
    let mut merged: Vec<Span> = Vec::new();
    for span in spans {
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
        match merged.last_mut() {
            Some(last) if span.start <= last.end => last.end = last.end.max(span.end),
            _ => merged.push(span),
        }
    }
    let mut line_spans = Vec::new();
    for span in merged {
        let mut start = span.start;
        for line in text[span].split(['\n', '\r']) {
            if !line.is_empty() {
                line_spans.push(start..start + line.len());
            }
            start += line.len() + 1;
        }
    }
    line_spans
}
