//! Turns a log's text into plain text, as its reader would see it.

/// Removes the colour sequences, which are the only ones that a log holds.
pub fn without_colours(text: &str) -> String {
    let mut pieces = text.split('\x1b');
    let first = pieces.next().unwrap_or_default();
    let rest = pieces.map(|piece| piece.split_once('m').map_or("", |(_, text)| text));
    std::iter::once(first).chain(rest).collect()
}

/// Removes the colours, and keeps only the last state of each line that has started over.
pub fn plain_text(text: &str) -> String {
    let text = without_colours(text);
    text.split_inclusive('\n').map(|line| line.rsplit('\r').next().unwrap_or(line)).collect()
}
