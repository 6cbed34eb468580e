//! A file's bytes as lines, and where two files' lines differ. No byte is changed or dropped.

use std::collections::HashMap;
use std::ops::Range;
use std::time::{Duration, Instant};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use similar::{Algorithm, DiffOp};

/// Past it the result is still right, only longer than it need be.
const TIME_TO_COMPARE: Duration = Duration::from_secs(2);

pub struct Lines<'a> {
    pub encoding: &'static Encoding,
    /// Its byte order mark.
    pub mark: &'a [u8],
    /// Each with its line end.
    pub lines: Vec<&'a [u8]>,
}

/// The lines `old` became the lines `new`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hunk {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

impl<'a> Lines<'a> {
    /// `None` for a binary file.
    pub fn of(bytes: &'a [u8]) -> Option<Self> {
        let (encoding, length) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
        let (mark, text) = bytes.split_at(length);
        if encoding == UTF_8 {
            let lines = text.split_inclusive(|byte| *byte == b'\n');
            return (!text.contains(&0)).then(|| Self { encoding, mark, lines: lines.collect() });
        }
        let (mut lines, mut start) = (Vec::new(), 0);
        for (index, unit) in text.chunks(2).enumerate() {
            if unit.len() < 2 || unit == [0, 0] {
                return None;
            }
            if unit == line_feed(encoding) || 2 * index + 2 == text.len() {
                lines.push(&text[start..2 * index + 2]);
                start = 2 * index + 2;
            }
        }
        Some(Self { encoding, mark, lines })
    }

    pub fn is_whole(&self, line: &[u8]) -> bool {
        line.ends_with(line_feed(self.encoding))
    }

    pub fn text_of(&self, lines: Range<usize>) -> String {
        self.encoding.decode_without_bom_handling(&self.lines[lines].concat()).0.into_owned()
    }

    pub fn hunks_to(&self, new: &Lines<'a>) -> Vec<Hunk> {
        let mut numbers = HashMap::with_capacity(self.lines.len() + new.lines.len());
        let mut on_sides: Vec<[bool; 2]> = Vec::new();
        let numbered = [(0, self), (1, new)].map(|(side, file)| {
            let number = |line| {
                let number = *numbers.entry(line).or_insert(on_sides.len());
                on_sides.resize(on_sides.len().max(number + 1), [false; 2]);
                on_sides[number][side] = true;
                number
            };
            file.lines.iter().copied().map(number).collect::<Vec<_>>()
        });
        // A line that only one side has can't match, and leaving it out makes a rewrite cheap.
        let [(old_at, old), (new_at, shared)] = numbered.map(|lines| {
            let on_both = lines.into_iter().enumerate().filter(|it| on_sides[it.1] == [true; 2]);
            on_both.unzip::<_, _, Vec<_>, Vec<_>>()
        });
        let deadline = Some(Instant::now() + TIME_TO_COMPARE);
        let steps =
            similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &shared, deadline);
        let equal = steps.iter().filter(|step| matches!(step, DiffOp::Equal { .. }));
        let pairs = equal.flat_map(|step| step.old_range().zip(step.new_range()));
        let pairs = pairs.map(|(old, new)| (old_at[old], new_at[new]));

        let (mut hunks, mut from) = (Vec::new(), (0, 0));
        for to in pairs.chain([(self.lines.len(), new.lines.len())]) {
            if to != from {
                hunks.push(Hunk { old: from.0..to.0, new: from.1..to.1 });
            }
            from = (to.0 + 1, to.1 + 1);
        }
        hunks
    }
}

fn line_feed(encoding: &'static Encoding) -> &'static [u8] {
    match encoding {
        _ if encoding == UTF_16LE => b"\n\0",
        _ if encoding == UTF_16BE => b"\0\n",
        _ => b"\n",
    }
}

/// The lines added and removed. `None` for a binary file.
pub fn counts(old: &[u8], new: &[u8]) -> Option<(u32, u32)> {
    let hunks = Lines::of(old)?.hunks_to(&Lines::of(new)?);
    let sum = |side: fn(&Hunk) -> usize| hunks.iter().map(side).sum::<usize>() as u32;
    Some((sum(|it| it.new.len()), sum(|it| it.old.len())))
}
