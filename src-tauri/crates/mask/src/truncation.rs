//! Shortens text that is masked later. Half of a secret isn't recognised, so each cut is moved to
//! the boundary of a line, or else of a word.

/// How many bytes a cut may move.
const MAX_SHIFT: usize = 2048;
/// The characters to cut at, in the order of preference.
const SEPARATORS: [&[char]; 2] = [&['\n'], &[' ', '\t', ',']];

/// The start of `text`, in at most `max_bytes`.
pub fn head(text: &str, max_bytes: usize) -> &str {
    if text.len() <= max_bytes {
        return text;
    }
    let end = text.floor_char_boundary(max_bytes);
    let earliest = text.floor_char_boundary(end.saturating_sub(MAX_SHIFT));
    let separator = SEPARATORS.iter().find_map(|set| text[earliest..end].rfind(*set));
    &text[..separator.map_or(end, |offset| earliest + offset + 1)]
}

/// The end of `text`, in at most `max_bytes`.
pub fn tail(text: &str, max_bytes: usize) -> &str {
    if text.len() <= max_bytes {
        return text;
    }
    let start = text.ceil_char_boundary(text.len() - max_bytes);
    let candidates = text[start..text.ceil_char_boundary(start + MAX_SHIFT)].trim_end();
    let separator = SEPARATORS.iter().find_map(|set| candidates.find(*set));
    &text[separator.map_or(start, |offset| start + offset + 1)..]
}
