//! Finds the lines of a private key. The search starts from either the key's header or its footer,
//! so a key that was cut is masked too. Anything may stand before each line, such as a line number,
//! a path or a quote.

use std::sync::LazyLock;

use regex::Regex;

use crate::patterns::compile;
use crate::spans::Span;

/// The header or the footer of a key holds one of these keywords.
pub(crate) const KEYWORDS: [&str; 3] =
    ["private key-----", "private key block-----", "private-lines:"];

/// A full line of a key has at least 64 characters, and no name in code has as many as this.
const MIN_LINE_LENGTH: usize = 40;
/// The most bytes between two lines of a key, or between its header and its first line.
const MAX_GAP: usize = 200;
const MAX_KEY_LENGTH: usize = 32 << 10;
/// How many bytes before a keyword are searched for the `END` of a footer.
const MAX_FOOTER_PREFIX: usize = 30;

static BASE64: LazyLock<Regex> = LazyLock::new(|| compile("[A-Za-z0-9+/]{8,}={0,2}"));

/// Whether a line in the start of a file is the header of a private key.
pub fn has_private_key_header(start: &str) -> bool {
    static HEADER: LazyLock<Regex> = LazyLock::new(|| {
        compile(r"(?m)^(?:-----BEGIN [A-Z0-9 ]*PRIVATE KEY|PuTTY-User-Key-File-)")
    });
    HEADER.is_match(start)
}

/// The lines of every key in the text. `boundaries` are the offsets of the [`KEYWORDS`], in order.
pub(crate) fn find_lines(text: &str, boundaries: &[usize]) -> Vec<Span> {
    let mut spans = Vec::new();
    for (index, &boundary) in boundaries.iter().enumerate() {
        if is_footer(text, boundary) {
            let previous = index.checked_sub(1).map_or(0, |previous| boundaries[previous]);
            let start =
                text.ceil_char_boundary(boundary.saturating_sub(MAX_KEY_LENGTH).max(previous));
            spans.extend(lines_before_footer(text, start..boundary));
        } else {
            let next = boundaries.get(index + 1).copied().unwrap_or(text.len());
            let end = text.floor_char_boundary(next.min(boundary + MAX_KEY_LENGTH));
            spans.extend(adjacent_lines(base64_runs(text, boundary..end).iter(), boundary));
        }
    }
    spans
}

fn is_footer(text: &str, keyword: usize) -> bool {
    let prefix =
        &text[text.floor_char_boundary(keyword.saturating_sub(MAX_FOOTER_PREFIX))..keyword];
    prefix.rsplit("-----").next().is_some_and(|label| label.starts_with("END "))
}

/// The lines of the key whose footer stands at the end of the range.
fn lines_before_footer(text: &str, range: Span) -> Vec<Span> {
    let runs = base64_runs(text, range.clone());
    let full_lines = adjacent_lines(runs.iter().rev(), range.end);
    let Some(last_full_line) = full_lines.first() else { return Vec::new() };
    // A key's very last line is shorter than the others.
    let is_short_last_line = |run: &&Span| {
        run.start > last_full_line.end && text[run.end..].starts_with(['\n', '\r', '\\', '"'])
    };
    runs.iter().filter(is_short_last_line).chain(&full_lines).cloned().collect()
}

fn base64_runs(text: &str, range: Span) -> Vec<Span> {
    let runs = BASE64.find_iter(&text[range.clone()]);
    runs.map(|run| range.start + run.start()..range.start + run.end()).collect()
}

/// The full lines among `runs` that follow one another closely, starting from the offset
/// `boundary`. The runs may go forwards or backwards through the text.
fn adjacent_lines<'a>(runs: impl Iterator<Item = &'a Span>, boundary: usize) -> Vec<Span> {
    let mut lines: Vec<Span> = Vec::new();
    for run in runs.filter(|run| run.len() >= MIN_LINE_LENGTH) {
        let previous = lines.last().cloned().unwrap_or(boundary..boundary);
        let gap = run.start.abs_diff(previous.end).min(previous.start.abs_diff(run.end));
        if gap > MAX_GAP {
            break;
        }
        lines.push(run.clone());
    }
    lines
}
