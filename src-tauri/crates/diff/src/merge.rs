//! Takes one edit out of a file that has changed again since.
//!
//! This is a three-way merge. Its base is what the edit left, and its two branches are the version
//! before the edit and the current version.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::lines::{FileLines, LineChange};

/// The most characters that an `Overlap` shows of each version.
const MAX_SHOWN_CHARACTERS: usize = 2000;

/// Which version wins where the edit and a later change overlap.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ConflictResolution {
    KeepLater,
    Restore,
}

/// Lines that both the edit and a later change have changed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Overlap {
    /// The number of the first line in the current file, counted from 1.
    pub line: usize,
    /// The lines as they are in the current file.
    pub now: String,
    /// The lines as they were before the edit.
    pub restored: String,
}

#[derive(Debug, PartialEq, Eq)]
pub struct MergedFile {
    pub bytes: Vec<u8>,
    pub overlaps: Vec<Overlap>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum MergeBranch {
    Before,
    Current,
}

/// One change from the base to a branch.
struct BranchChange {
    branch: MergeBranch,
    lines: LineChange,
    /// The last new line has no line end, so whatever followed would run into it.
    lacks_line_end: bool,
}

/// Changes that must be decided together.
struct ChangeGroup<'a> {
    changes: &'a [BranchChange],
    /// The indices of the base's lines that the changes cover.
    base: Range<usize>,
}

/// Reverses the edit from `before` to `after` in `current`. Returns `None` if the versions can't be
/// merged by lines, because one is binary or their encodings differ.
pub fn merge_reversal(
    before: &[u8],
    after: &[u8],
    current: &[u8],
    resolution: ConflictResolution,
) -> Option<MergedFile> {
    let base = FileLines::of(after)?;
    let before = FileLines::of(before)?;
    let current = FileLines::of(current)?;
    if !before.has_same_encoding(&base) || !current.has_same_encoding(&base) {
        return None;
    }
    let mut changes = branch_changes(&base, &before, MergeBranch::Before);
    changes.extend(branch_changes(&base, &current, MergeBranch::Current));
    changes.sort_by_key(|change| (change.lines.old.start, change.lines.old.end));

    let mark =
        trivial_merge(before.byte_order_mark(), base.byte_order_mark(), current.byte_order_mark())?;
    let mut merged = MergedFile { bytes: mark.to_vec(), overlaps: Vec::new() };
    // Each of the next three variables is the index of the first line of its version that hasn't
    // been merged yet.
    let mut base_next = 0;
    let mut before_next = 0;
    let mut current_next = 0;
    let mut remaining = &changes[..];
    while let Some(group) = ChangeGroup::first_of(remaining) {
        remaining = &remaining[group.changes.len()..];
        let unchanged = &base.all()[base_next..group.base.start];
        let in_before = group.range_in(MergeBranch::Before, before_next + unchanged.len());
        let in_current = group.range_in(MergeBranch::Current, current_next + unchanged.len());
        base_next = group.base.end;
        before_next = in_before.end;
        current_next = in_current.end;

        let restored = &before.all()[in_before.clone()];
        let kept = &current.all()[in_current.clone()];
        let chosen = match trivial_merge(restored, &base.all()[group.base], kept) {
            Some(lines) => lines,
            None => {
                merged.overlaps.push(Overlap {
                    line: in_current.start + 1,
                    now: shown_text(&current, in_current),
                    restored: shown_text(&before, in_before),
                });
                match resolution {
                    ConflictResolution::KeepLater => kept,
                    ConflictResolution::Restore => restored,
                }
            }
        };
        merged.bytes.extend(unchanged.iter().chain(chosen).copied().flatten());
    }
    merged.bytes.extend(base.all()[base_next..].iter().copied().flatten());
    Some(merged)
}

/// Reverses the edit from `before` to `after` in a value that has no parts. Returns `None` for a
/// conflict, which is when all three differ.
pub fn trivial_merge<T: PartialEq>(before: T, after: T, current: T) -> Option<T> {
    if current == after || current == before {
        Some(before)
    } else if before == after {
        Some(current)
    } else {
        None
    }
}

fn branch_changes<'a>(
    base: &FileLines<'a>,
    version: &FileLines<'a>,
    branch: MergeBranch,
) -> Vec<BranchChange> {
    let with_branch = |lines: LineChange| {
        let last_line = version.all()[lines.new.clone()].last();
        let lacks_line_end = last_line.is_some_and(|line| !base.has_line_end(line));
        BranchChange { branch, lines, lacks_line_end }
    };
    base.changes_to(version).into_iter().map(with_branch).collect()
}

fn shown_text(file: &FileLines<'_>, indices: Range<usize>) -> String {
    file.text_of(indices).chars().take(MAX_SHOWN_CHARACTERS).collect()
}

impl<'a> ChangeGroup<'a> {
    /// The first of the sorted `changes`, with those that overlap it. Changes that only touch each
    /// other stay apart.
    fn first_of(changes: &'a [BranchChange]) -> Option<Self> {
        let mut base = changes.first()?.lines.old.clone();
        let mut length = 1;
        while let Some(next) = changes.get(length) {
            let overlaps = next.lines.old.start < base.end || next.lines.old == base;
            if !overlaps && !changes[..length].iter().any(|change| change.lacks_line_end) {
                break;
            }
            base.end = base.end.max(next.lines.old.end);
            length += 1;
        }
        Some(Self { changes: &changes[..length], base })
    }

    /// The indices of the group's lines in a branch, given the index at which they start there.
    fn range_in(&self, branch: MergeBranch, start: usize) -> Range<usize> {
        let mut end = start + self.base.len();
        for change in self.changes.iter().filter(|change| change.branch == branch) {
            end = end + change.lines.new.len() - change.lines.old.len();
        }
        start..end
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Merges texts in which a space stands for a line end, and counts the overlaps.
    fn merge(
        before: &str,
        after: &str,
        current: &str,
        resolution: ConflictResolution,
    ) -> (String, usize) {
        let bytes = |text: &str| text.replace(' ', "\n").into_bytes();
        let merged =
            merge_reversal(&bytes(before), &bytes(after), &bytes(current), resolution).unwrap();
        (String::from_utf8(merged.bytes).unwrap().replace('\n', " "), merged.overlaps.len())
    }

    #[test]
    fn changes_that_only_touch_do_not_overlap() {
        for (before, after, current, result) in [
            ("a b c ", "a B c ", "a B C ", "a b C "),
            ("a ", "a new ", "a new mine ", "a mine "),
            ("a b ", "a B ", "a mine B ", "a mine b "),
            ("a b c ", "A b C ", "a b C mine ", "a b c mine "),
            ("\u{feff}a ", "\u{feff}A ", "\u{feff}mine A ", "\u{feff}mine a "),
            ("a\r b\r ", "a\r B\r ", "mine\r a\r B\r ", "mine\r a\r b\r "),
        ] {
            let merged = merge(before, after, current, ConflictResolution::KeepLater);
            assert_eq!(merged, (result.into(), 0), "{current}");
        }
    }

    #[test]
    fn an_overlap_is_resolved_as_chosen() {
        for (before, after, current, kept, restored) in [
            ("a b c ", "A b C ", "mine b C ", "mine b c ", "a b c "),
            ("a ", "a x y ", "a x mine y ", "a x mine y ", "a "),
            ("a b c ", "a c ", "a mine c ", "a mine c ", "a b c "),
            ("a b", "a B ", "a B mine ", "a B mine ", "a b"),
        ] {
            let merged = |resolution| merge(before, after, current, resolution);
            assert_eq!(merged(ConflictResolution::KeepLater), (kept.into(), 1), "{current}");
            assert_eq!(merged(ConflictResolution::Restore), (restored.into(), 1), "{current}");
        }
    }

    #[test]
    fn utf_16_is_merged_by_its_own_lines() {
        let utf16 = |text: &str| -> Vec<u8> {
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
        };
        let merged = merge_reversal(
            &utf16("上\nb\n"),
            &utf16("下\nb\n"),
            &utf16("下\n上"),
            ConflictResolution::KeepLater,
        );
        assert_eq!(merged, Some(MergedFile { bytes: utf16("上\n上"), overlaps: Vec::new() }));
    }

    proptest! {
        #![proptest_config(sightline_test_support::seeded())]

        /// Only the later writer uses the lines in capitals.
        #[test]
        fn every_later_line_is_kept_whole(
            before in "([abc] ){0,8}[ab]?",
            after in "([abcd] ){0,8}[ab]?",
            current in "([abcdXY] ){0,8}[aX]?",
        ) {
            let (result, _) = merge(&before, &after, &current, ConflictResolution::KeepLater);

            let capitals = |text: &str| text.replace(|letter| !matches!(letter, 'X' | 'Y'), "");
            prop_assert_eq!(capitals(&result), capitals(&current));
            prop_assert!(result.split(' ').all(|line| line.len() <= 1), "{result}");
            prop_assert_eq!(merge(&before, &after, &after, ConflictResolution::KeepLater), (before, 0));
        }
    }
}
