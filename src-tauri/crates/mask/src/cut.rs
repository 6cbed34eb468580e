//! Shortens text that is masked later. Half of a secret is no longer recognised, so the cut is
//! moved to the edge of a line, or else of a word.

/// How far a cut may move.
const REACH: usize = 2048;
const EDGES: [&[char]; 2] = [&['\n'], &[' ', '\t', ',']];

/// The start of `text`, in at most `bytes`.
pub fn head(text: &str, bytes: usize) -> &str {
    if text.len() <= bytes {
        return text;
    }
    let end = text.floor_char_boundary(bytes);
    let near = text.floor_char_boundary(end.saturating_sub(REACH));
    let edge = EDGES.iter().find_map(|edges| text[near..end].rfind(*edges));
    &text[..edge.map_or(end, |edge| near + edge + 1)]
}

/// The end of `text`, in at most `bytes`.
pub fn tail(text: &str, bytes: usize) -> &str {
    if text.len() <= bytes {
        return text;
    }
    let start = text.ceil_char_boundary(text.len() - bytes);
    let near = text[start..text.ceil_char_boundary(start + REACH)].trim_end();
    let edge = EDGES.iter().find_map(|edges| near.find(*edges));
    &text[edge.map_or(start, |edge| start + edge + 1)..]
}
