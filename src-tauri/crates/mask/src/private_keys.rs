//! The lines of a private key. They are found from its first line or from its last, so that a key
//! which was cut is masked too, and whatever stands before each line: a number, a path or a quote.

use std::sync::LazyLock;

use regex::Regex;

use crate::{Span, pattern};

pub(crate) const KEYWORDS: [&str; 3] =
    ["private key-----", "private key block-----", "private-lines:"];

/// A full line of a key has at least 64 characters. No name in code has this many.
const SHORTEST_LINE: usize = 40;
/// Between two lines, and for the headers before the first.
const LONGEST_GAP: usize = 200;
const LONGEST_KEY: usize = 32 << 10;

static BASE64: LazyLock<Regex> = LazyLock::new(|| pattern("[A-Za-z0-9+/]{8,}={0,2}"));

/// Whether the start of a file says that it is a private key.
pub fn begins_private_key(start: &str) -> bool {
    static FIRST_LINE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?m)^(?:-----BEGIN [A-Z0-9 ]*PRIVATE KEY|PuTTY-User-Key-File-)")
    });
    FIRST_LINE.is_match(start)
}

/// `edges` are the places, in order, of the keywords.
pub(crate) fn find(text: &str, edges: &[usize]) -> Vec<Span> {
    let mut spans = Vec::new();
    for (index, &edge) in edges.iter().enumerate() {
        let lead = &text[text.floor_char_boundary(edge.saturating_sub(30))..edge];
        let is_end = lead.rsplit("-----").next().is_some_and(|words| words.starts_with("END "));
        if is_end {
            let previous = index.checked_sub(1).map_or(0, |previous| edges[previous]);
            let start = text.ceil_char_boundary(edge.saturating_sub(LONGEST_KEY).max(previous));
            let runs = runs_in(text, start..edge);
            let lines = chained(runs.iter().rev(), edge);
            // The last line is shorter than the others.
            if let Some(last_full) = lines.first() {
                let is_last = |run: &&Span| {
                    run.start > last_full.end
                        && text[run.end..].starts_with(['\n', '\r', '\\', '"'])
                };
                spans.extend(runs.iter().filter(is_last).cloned());
            }
            spans.extend(lines);
        } else {
            let next = edges.get(index + 1).copied().unwrap_or(text.len());
            let end = text.floor_char_boundary(next.min(edge + LONGEST_KEY));
            spans.extend(chained(runs_in(text, edge..end).iter(), edge));
        }
    }
    spans
}

fn runs_in(text: &str, part: Span) -> Vec<Span> {
    let runs = BASE64.find_iter(&text[part.clone()]);
    runs.map(|run| part.start + run.start()..part.start + run.end()).collect()
}

/// The full lines among `runs` that follow one another closely, starting at `edge`.
fn chained<'a>(runs: impl Iterator<Item = &'a Span>, edge: usize) -> Vec<Span> {
    let mut lines: Vec<Span> = Vec::new();
    for run in runs.filter(|run| run.len() >= SHORTEST_LINE) {
        let last = lines.last().cloned().unwrap_or(edge..edge);
        if run.start.abs_diff(last.end).min(last.start.abs_diff(run.end)) > LONGEST_GAP {
            break;
        }
        lines.push(run.clone());
    }
    lines
}
