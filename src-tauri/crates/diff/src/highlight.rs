//! One line of a diff on screen, with the words that differ from its counterpart highlighted.

use std::time::Instant;

use serde::Serialize;
use similar::{Algorithm, DiffOp};
use ts_rs::TS;

use crate::lines::FileLines;

const MAX_SHOWN_CHARACTERS: usize = 2000;
/// Scripts from this character on, such as Chinese, may put no spaces between words.
const FIRST_CJK_CHARACTER: char = '\u{2e80}';

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct DiffLine {
    /// The line's number, counted from 1.
    pub number: usize,
    /// The line's text. Every second piece differs from the line's counterpart.
    pub pieces: Vec<String>,
    /// The line end, given only if the counterpart has a different one.
    #[ts(type = "\"lf\" | \"crlf\" | \"none\" | null")]
    pub ending: Option<&'static str>,
    /// The line is longer than the text that is shown.
    pub cut: bool,
}

/// The line at `index`, for a row in which it is compared with nothing.
pub fn plain_line(file: &FileLines<'_>, index: usize) -> DiffLine {
    DiffLine { ending: None, ..line_with_ending(file, index) }
}

/// An old line and the new one in its place. Two lines that have little in common are left without
/// highlights.
pub fn highlighted_pair(
    old_file: &FileLines<'_>,
    old_index: usize,
    new_file: &FileLines<'_>,
    new_index: usize,
    deadline: Instant,
) -> (DiffLine, DiffLine) {
    let mut old = line_with_ending(old_file, old_index);
    let mut new = line_with_ending(new_file, new_index);
    if old.ending == new.ending {
        old.ending = None;
        new.ending = None;
    }

    let old_text = old.pieces.concat();
    let new_text = new.pieces.concat();
    let old_words = split_words(&old_text);
    let new_words = split_words(&new_text);
    let operations = similar::capture_diff_slices_deadline(
        Algorithm::Myers,
        &old_words,
        &new_words,
        Some(deadline),
    );
    let mut old_pieces = vec![String::new()];
    let mut new_pieces = vec![String::new()];
    let mut shared_bytes = 0;
    for operation in operations {
        let differs = !matches!(operation, DiffOp::Equal { .. });
        let old_part = old_words[operation.old_range()].concat();
        if !differs {
            shared_bytes += old_part.trim().len();
        }
        append_piece(&mut old_pieces, old_part, differs);
        append_piece(&mut new_pieces, new_words[operation.new_range()].concat(), differs);
    }
    if 3 * shared_bytes >= old_text.trim().len().min(new_text.trim().len()) {
        old.pieces = old_pieces;
        new.pieces = new_pieces;
    }
    (old, new)
}

fn line_with_ending(file: &FileLines<'_>, index: usize) -> DiffLine {
    let line = file.text_of(index..index + 1);
    let (text, ending) = if let Some(text) = line.strip_suffix("\r\n") {
        (text, "crlf")
    } else if let Some(text) = line.strip_suffix('\n') {
        (text, "lf")
    } else {
        (line.as_str(), "none")
    };
    let shown: String = text.chars().take(MAX_SHOWN_CHARACTERS).collect();
    DiffLine {
        number: index + 1,
        cut: shown.len() < text.len(),
        pieces: vec![shown],
        ending: Some(ending),
    }
}

/// Adds `text` to a line's pieces, so that they keep alternating between equal and different.
fn append_piece(pieces: &mut Vec<String>, text: String, differs: bool) {
    if text.is_empty() {
        return;
    }
    let last_differs = pieces.len().is_multiple_of(2);
    match pieces.last_mut() {
        Some(last) if last_differs == differs => last.push_str(&text),
        _ => pieces.push(text),
    }
}

/// Splits text into runs of letters and digits. Every other character is a word of its own.
fn split_words(text: &str) -> Vec<&str> {
    let is_in_word = |character: char| {
        character == '_' || (character.is_alphanumeric() && character < FIRST_CJK_CHARACTER)
    };
    let mut words = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let length = if is_in_word(first) {
            rest.find(|character| !is_in_word(character)).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        words.push(&rest[..length]);
        rest = &rest[length..];
    }
    words
}
