//! A diff as the rows on screen. Only those that are asked for get their text and marks.

use std::ops::Range;
use std::time::{Duration, Instant};

use serde::Serialize;
use similar::{Algorithm, DiffOp};
use ts_rs::TS;

use crate::diff::{CONTEXT, Diff, Layout};
use crate::lines::Lines;

const SHOWN_CHARACTERS: usize = 2000;
/// For all the lines of one page.
const TIME_TO_MARK: Duration = Duration::from_millis(100);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum DiffRow {
    Hunk {
        index: usize,
        line: usize,
    },
    Same {
        old: usize,
        new: DiffLine,
    },
    /// In the unified layout it has only one side.
    Changed {
        old: Option<DiffLine>,
        new: Option<DiffLine>,
    },
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct DiffLine {
    /// From 1.
    pub number: usize,
    /// Its text. Every second piece differs from the line's counterpart.
    pub pieces: Vec<String>,
    /// Only where the counterpart's is another.
    #[ts(type = "\"lf\" | \"crlf\" | \"none\" | null")]
    pub ending: Option<&'static str>,
    /// The line is longer.
    pub cut: bool,
}

/// A row, by the indices of its lines.
enum Slot {
    Hunk(usize, usize),
    Same(usize, usize),
    /// With the sides that it shows.
    Changed(Option<usize>, Option<usize>, [bool; 2]),
}

impl Diff {
    /// How many rows there are, and those at which hunks begin.
    pub fn outline(&self, layout: Layout) -> (usize, Vec<usize>) {
        let slots = self.slots(layout, self.lines().map_or(0, |it| it.0.lines.len()));
        let hunks = slots.iter().enumerate().filter(|it| matches!(it.1, Slot::Hunk(..)));
        (slots.len(), hunks.map(|it| it.0).collect())
    }

    pub fn rows(&self, layout: Layout, wanted: Range<usize>) -> Vec<DiffRow> {
        let Some((old, new)) = self.lines() else { return Vec::new() };
        let deadline = Instant::now() + TIME_TO_MARK;
        let row = |slot| match slot {
            Slot::Hunk(index, line) => DiffRow::Hunk { index, line: line + 1 },
            Slot::Same(a, b) => {
                DiffRow::Same { old: a + 1, new: DiffLine { ending: None, ..line(&new, b) } }
            }
            Slot::Changed(a, b, shows) => {
                let (mut a, mut b) = (a.map(|it| line(&old, it)), b.map(|it| line(&new, it)));
                match (&mut a, &mut b) {
                    (Some(a), Some(b)) => mark(a, b, deadline),
                    (a, b) => a.iter_mut().chain(b).for_each(|it| it.ending = None),
                }
                DiffRow::Changed { old: a.filter(|_| shows[0]), new: b.filter(|_| shows[1]) }
            }
        };
        let slots = self.slots(layout, old.lines.len()).into_iter();
        slots.skip(wanted.start).take(wanted.len()).map(row).collect()
    }

    fn slots(&self, Layout { side_by_side, whole }: Layout, old_length: usize) -> Vec<Slot> {
        let (mut slots, mut at) = (Vec::new(), (0, 0));
        let mut go_to =
            |slots: &mut Vec<Slot>, end: usize, shown: bool, next: Option<(usize, usize)>| {
                let same = (at.0..end).zip(at.1..).filter(|_| shown);
                slots.extend(same.map(|(old, new)| Slot::Same(old, new)));
                at = next.unwrap_or((end, at.1 + end - at.0));
            };
        for (index, run) in self.hunks().enumerate() {
            let (first, last) = (&run[0], &run[run.len() - 1]);
            go_to(&mut slots, first.old.start.saturating_sub(CONTEXT), whole, None);
            slots.push(Slot::Hunk(index, first.new.start));
            for change in run {
                go_to(&mut slots, change.old.start, true, Some((change.old.end, change.new.end)));
                let pairs = |count, shows| {
                    let nth = |lines: &Range<usize>, n| lines.clone().nth(n);
                    (0..count).map(move |n| {
                        Slot::Changed(nth(&change.old, n), nth(&change.new, n), shows)
                    })
                };
                if side_by_side {
                    slots.extend(pairs(change.old.len().max(change.new.len()), [true; 2]));
                } else {
                    slots.extend(pairs(change.old.len(), [true, false]));
                    slots.extend(pairs(change.new.len(), [false, true]));
                }
            }
            go_to(&mut slots, old_length.min(last.old.end + CONTEXT), true, None);
        }
        go_to(&mut slots, old_length, whole, None);
        slots
    }
}

fn line(file: &Lines<'_>, index: usize) -> DiffLine {
    let whole = file.text_of(index..index + 1);
    let (text, ending) = match (whole.strip_suffix("\r\n"), whole.strip_suffix('\n')) {
        (Some(text), _) => (text, "crlf"),
        (_, Some(text)) => (text, "lf"),
        _ => (whole.as_str(), "none"),
    };
    let shown: String = text.chars().take(SHOWN_CHARACTERS).collect();
    DiffLine {
        number: index + 1,
        cut: shown.len() < text.len(),
        pieces: vec![shown],
        ending: Some(ending),
    }
}

/// Two lines that have little in common are left without marks.
fn mark(old: &mut DiffLine, new: &mut DiffLine, deadline: Instant) {
    if old.ending == new.ending {
        (old.ending, new.ending) = (None, None);
    }
    let texts = [old.pieces.concat(), new.pieces.concat()];
    let [a, b] = texts.each_ref().map(|text| words(text));
    let steps = similar::capture_diff_slices_deadline(Algorithm::Myers, &a, &b, Some(deadline));
    let (mut pieces, mut shared) = ([vec![String::new()], vec![String::new()]], 0);
    for step in steps {
        let marked = !matches!(step, DiffOp::Equal { .. });
        let parts = [a[step.old_range()].concat(), b[step.new_range()].concat()];
        shared += if marked { 0 } else { parts[0].trim().len() };
        for (pieces, part) in pieces.iter_mut().zip(parts).filter(|it| !it.1.is_empty()) {
            let last_is_marked = pieces.len() % 2 == 0;
            match pieces.last_mut() {
                Some(last) if last_is_marked == marked => last.push_str(&part),
                _ => pieces.push(part),
            }
        }
    }
    if 3 * shared >= texts[0].trim().len().min(texts[1].trim().len()) {
        [old.pieces, new.pieces] = pieces;
    }
}

/// Runs of Latin-like letters and digits, and every other character alone.
fn words(text: &str) -> Vec<&str> {
    let joins = |c: char| c == '_' || (c.is_alphanumeric() && c < '\u{2e80}');
    let (mut words, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let length = if joins(first) { rest.find(|c| !joins(c)) } else { Some(first.len_utf8()) };
        let word;
        (word, rest) = rest.split_at(length.unwrap_or(rest.len()));
        words.push(word);
    }
    words
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::state::{Id, State};

    fn diff(old: &str, new: &str) -> Diff {
        let side =
            |text: &str| Some((State::File { id: Id::of(text.as_bytes()), mode: 0 }, text.into()));
        Diff::new(Default::default(), None, side(old), side(new))
    }

    #[test]
    fn what_differs_within_a_line_is_marked() {
        let layout = Layout { side_by_side: true, whole: false };
        let rows = diff("let total = 1;\r\nsame\r\n", "let sum = 1;\r\nsame\n").rows(layout, 1..3);

        let sides = |row: &DiffRow| match row.clone() {
            DiffRow::Changed { old: Some(a), new: Some(b) } => {
                [a, b].map(|it| (it.pieces.join("|"), it.ending))
            }
            other => panic!("{other:?}"),
        };
        assert_eq!(
            sides(&rows[0]),
            [("let |total| = 1;".into(), None), ("let |sum| = 1;".into(), None)]
        );
        assert_eq!(sides(&rows[1]), [("same".into(), Some("crlf")), ("same".into(), Some("lf"))]);
    }

    proptest! {
        #![proptest_config(sightline_test_support::seeded())]

        #[test]
        fn the_rows_of_a_whole_file_spell_both_versions(
            old in "([a-c]( x)?\n){0,30}", new in "([a-d]( y)?\n){0,30}", side_by_side: bool,
        ) {
            let (diff, layout) = (diff(&old, &new), Layout { side_by_side, whole: true });
            let mut spelled = [String::new(), String::new()];
            for row in diff.rows(layout, 0..diff.shape(layout).row_count) {
                let sides = match row {
                    DiffRow::Hunk { .. } => [None, None],
                    DiffRow::Same { old, new } => [Some(DiffLine { number: old, ..new.clone() }), Some(new)],
                    DiffRow::Changed { old, new } => [old, new],
                };
                for (text, line) in spelled.iter_mut().zip(sides) {
                    let Some(line) = line else { continue };
                    *text += &(line.pieces.concat() + "\n");
                    prop_assert_eq!(line.number, text.lines().count());
                }
            }
            prop_assert_eq!(spelled, [old, new]);
        }
    }
}
