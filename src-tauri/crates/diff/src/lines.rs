//! Splits a file's bytes into lines, and finds where two files' lines differ. No byte is changed or
//! dropped.

use std::collections::HashMap;
use std::ops::Range;
use std::time::{Duration, Instant};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use similar::{Algorithm, DiffOp};

/// A comparison that runs out of this time still gives a correct result, but not the shortest.
const COMPARISON_TIME_LIMIT: Duration = Duration::from_secs(2);

/// The lines of a text file in UTF-8 or UTF-16.
pub struct FileLines<'a> {
    encoding: &'static Encoding,
    byte_order_mark: &'a [u8],
    lines: Vec<&'a [u8]>,
}

/// The lines at the indices `old` were replaced by the lines at the indices `new`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LineChange {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

impl<'a> FileLines<'a> {
    /// Splits a file into lines, or returns `None` if it is binary.
    pub fn of(bytes: &'a [u8]) -> Option<Self> {
        let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
        let (byte_order_mark, text) = bytes.split_at(mark_length);
        let lines = if encoding == UTF_8 { split_utf8(text) } else { split_utf16(text, encoding) };
        Some(Self { encoding, byte_order_mark, lines: lines? })
    }

    /// Every line, each with its line end.
    pub fn all(&self) -> &[&'a [u8]] {
        &self.lines
    }

    /// The bytes before the first line, which are none in most files.
    pub fn byte_order_mark(&self) -> &'a [u8] {
        self.byte_order_mark
    }

    pub fn has_same_encoding(&self, other: &FileLines<'_>) -> bool {
        self.encoding == other.encoding
    }

    /// Whether `line` ends with a line feed in this file's encoding.
    pub fn has_line_end(&self, line: &[u8]) -> bool {
        line.ends_with(line_feed(self.encoding))
    }

    /// Decodes the lines at `indices`.
    pub fn text_of(&self, indices: Range<usize>) -> String {
        self.encoding.decode_without_bom_handling(&self.lines[indices].concat()).0.into_owned()
    }

    /// The changes that turn this file into `new`, in order.
    pub fn changes_to(&self, new: &FileLines<'a>) -> Vec<LineChange> {
        let mut anchors = matching_lines(&self.lines, &new.lines);
        anchors.push((self.lines.len(), new.lines.len()));

        let mut changes = Vec::new();
        let mut old_start = 0;
        let mut new_start = 0;
        for (old_end, new_end) in anchors {
            if old_end != old_start || new_end != new_start {
                changes.push(LineChange { old: old_start..old_end, new: new_start..new_end });
            }
            old_start = old_end + 1;
            new_start = new_end + 1;
        }
        changes
    }
}

/// Counts the lines that were added and removed, or returns `None` if either version is binary.
pub fn count_changed_lines(old: &[u8], new: &[u8]) -> Option<(u32, u32)> {
    let changes = FileLines::of(old)?.changes_to(&FileLines::of(new)?);
    let added: usize = changes.iter().map(|change| change.new.len()).sum();
    let removed: usize = changes.iter().map(|change| change.old.len()).sum();
    Some((added as u32, removed as u32))
}

fn split_utf8(text: &[u8]) -> Option<Vec<&[u8]>> {
    if text.contains(&0) {
        return None;
    }
    Some(text.split_inclusive(|byte| *byte == b'\n').collect())
}

fn split_utf16<'a>(text: &'a [u8], encoding: &'static Encoding) -> Option<Vec<&'a [u8]>> {
    let mut lines = Vec::new();
    let mut start = 0;
    for (index, unit) in text.chunks(2).enumerate() {
        if unit.len() < 2 || unit == [0, 0] {
            return None;
        }
        let end = 2 * index + 2;
        if unit == line_feed(encoding) || end == text.len() {
            lines.push(&text[start..end]);
            start = end;
        }
    }
    Some(lines)
}

fn line_feed(encoding: &'static Encoding) -> &'static [u8] {
    if encoding == UTF_16LE {
        b"\n\0"
    } else if encoding == UTF_16BE {
        b"\0\n"
    } else {
        b"\n"
    }
}

/// The index in `old` and in `new` of each line that stays, in order.
fn matching_lines<'a>(old: &[&'a [u8]], new: &[&'a [u8]]) -> Vec<(usize, usize)> {
    // Equal lines get the same token, because numbers are cheaper to compare.
    let mut tokens = HashMap::with_capacity(old.len() + new.len());
    let mut token_of = |line: &'a [u8]| {
        let next = tokens.len();
        *tokens.entry(line).or_insert(next)
    };
    let old_tokens: Vec<_> = old.iter().copied().map(&mut token_of).collect();
    let new_tokens: Vec<_> = new.iter().copied().map(&mut token_of).collect();

    // A line that only one side has can't match, and leaving it out makes a rewrite cheap.
    let (old_indices, old_shared) = shared_tokens(&old_tokens, &new_tokens, tokens.len());
    let (new_indices, new_shared) = shared_tokens(&new_tokens, &old_tokens, tokens.len());
    let deadline = Some(Instant::now() + COMPARISON_TIME_LIMIT);
    similar::capture_diff_slices_deadline(Algorithm::Myers, &old_shared, &new_shared, deadline)
        .iter()
        .filter(|operation| matches!(operation, DiffOp::Equal { .. }))
        .flat_map(|operation| operation.old_range().zip(operation.new_range()))
        .map(|(old, new)| (old_indices[old], new_indices[new]))
        .collect()
}

/// The indices and the values of those tokens of `own` that `other` has too.
fn shared_tokens(own: &[usize], other: &[usize], token_count: usize) -> (Vec<usize>, Vec<usize>) {
    let mut is_in_other = vec![false; token_count];
    for &token in other {
        is_in_other[token] = true;
    }
    own.iter().copied().enumerate().filter(|&(_, token)| is_in_other[token]).unzip()
}
