//! Finds, in one change to a file, the lines that an agent says it wrote.

use std::collections::HashMap;
use std::ops::Range;

use sightline_diff::{FileLines, LineChange};

/// With more replacements than this, each is compared alone instead of being looked for in the file.
const MAX_SEARCHED_REPLACEMENTS: usize = 50;

/// An old text and the new one in its place. With no old text, the new one is the whole file.
#[derive(Clone)]
pub struct TextReplacement {
    pub old: Option<String>,
    pub new: String,
}

/// How much of a change to a file the agent reported.
#[derive(Debug, PartialEq, Eq)]
pub enum ReportedShare {
    Nothing,
    Whole,
    /// The agent reported a part. This is the file with the rest of the change, without that part.
    Part(Vec<u8>),
    /// The agent reported a part that can't be taken out of the rest.
    Inseparable,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum LineEffect {
    Added,
    Removed,
}

/// How many times each line is added, and how many times it is removed.
type LineCounts = HashMap<(LineEffect, String), usize>;

/// For each line of one `LineChange`, whether it is the agent's.
struct LineOwnership {
    removed: Vec<bool>,
    added: Vec<bool>,
}

/// Finds how much of the change from `before` to `after` the replacements account for. Returns
/// `None` for a file that has no lines.
pub fn reported_share(
    replacements: &[TextReplacement],
    before: &[u8],
    after: &[u8],
) -> Option<ReportedShare> {
    let old = FileLines::of(before)?;
    let new = FileLines::of(after)?;
    let old_text = text_with_lf(&old);
    let new_text = text_with_lf(&new);
    let (expected_text, mut unclaimed) = apply_replacements(replacements, &old_text);
    if expected_text == new_text && old_text != new_text {
        return Some(ReportedShare::Whole);
    }
    let reported_net = net_counts(&unclaimed);

    // Whole changes are claimed first, so that a line that two authors wrote alike goes to the
    // change that is the agent's throughout.
    let changes = old.changes_to(&new);
    let whole_claims: Vec<_> =
        changes.iter().map(|change| claim_whole(&mut unclaimed, &old, &new, change)).collect();
    let mut ownership = Vec::new();
    for (change, whole_claim) in changes.iter().zip(whole_claims) {
        ownership.push(whole_claim.unwrap_or_else(|| LineOwnership {
            removed: claim_lines(&mut unclaimed, &old, change.old.clone(), LineEffect::Removed),
            added: claim_lines(&mut unclaimed, &new, change.new.clone(), LineEffect::Added),
        }));
    }
    let all_lines = || ownership.iter().flat_map(|lines| lines.removed.iter().chain(&lines.added));
    if !all_lines().any(|is_owned| *is_owned) {
        return Some(ReportedShare::Nothing);
    }
    if all_lines().all(|is_owned| *is_owned) {
        return Some(ReportedShare::Whole);
    }

    // The split counts only if what it takes out is exactly what was reported.
    let rest = revert_owned_lines(&old, &new, &changes, &ownership);
    let joins_lines = rest.iter().rev().skip(1).any(|line| !new.has_line_end(line));
    let bytes = [new.byte_order_mark(), &rest.concat()].concat();
    let taken_net = FileLines::of(&bytes)
        .map(|rest| net_counts(&changed_lines(&text_with_lf(&rest), &new_text)));
    let is_exact = old.has_same_encoding(&new) && !joins_lines && taken_net == Some(reported_net);
    Some(if is_exact { ReportedShare::Part(bytes) } else { ReportedShare::Inseparable })
}

/// What the file would be after the replacements, and the lines that they add and remove.
fn apply_replacements(replacements: &[TextReplacement], before: &str) -> (String, LineCounts) {
    let is_searched = replacements.len() <= MAX_SEARCHED_REPLACEMENTS;
    let mut expected = before.to_owned();
    let mut unapplied = Vec::new();
    for replacement in replacements {
        let new = replacement.new.replace("\r\n", "\n");
        let old = replacement.old.as_deref().unwrap_or_default().replace("\r\n", "\n");
        if old.is_empty() {
            expected = new;
        } else if is_searched && can_apply(&expected, &old, &new) {
            // Applying a replacement turns a part of a line into whole lines.
            expected = expected.replace(&old, &new);
        } else {
            unapplied.push(changed_lines(&old, &new));
        }
    }
    let mut counts = changed_lines(before, &expected);
    for (line, count) in unapplied.into_iter().flatten() {
        *counts.entry(line).or_default() += count;
    }
    (expected, counts)
}

/// Whether `file` has the old text and lacks the replacement. One that only adds to its old text
/// has been made already if the file has the new text.
fn can_apply(file: &str, old: &str, new: &str) -> bool {
    file.contains(old) && !(new.contains(old) && file.contains(new))
}

fn changed_lines(old: &str, new: &str) -> LineCounts {
    let mut counts = LineCounts::new();
    if let Some((old, new)) = FileLines::of(old.as_bytes()).zip(FileLines::of(new.as_bytes())) {
        for change in old.changes_to(&new) {
            count_lines(&mut counts, &old, &new, &change);
        }
    }
    counts
}

fn count_lines(
    counts: &mut LineCounts,
    old: &FileLines<'_>,
    new: &FileLines<'_>,
    change: &LineChange,
) {
    for index in change.old.clone() {
        *counts.entry((LineEffect::Removed, line_key(old, index))).or_default() += 1;
    }
    for index in change.new.clone() {
        *counts.entry((LineEffect::Added, line_key(new, index))).or_default() += 1;
    }
}

/// Each line's additions less its removals. Where a comparison aligns equal lines is a matter of
/// chance, and this result doesn't depend on it.
fn net_counts(counts: &LineCounts) -> HashMap<String, i64> {
    let mut net: HashMap<String, i64> = HashMap::new();
    for ((effect, line), count) in counts {
        let sign = if *effect == LineEffect::Added { 1 } else { -1 };
        *net.entry(line.clone()).or_default() += sign * *count as i64;
    }
    net.retain(|_, count| *count != 0);
    net
}

/// Takes all the lines of `change` out of `unclaimed`, if every one of them is there.
fn claim_whole(
    unclaimed: &mut LineCounts,
    old: &FileLines<'_>,
    new: &FileLines<'_>,
    change: &LineChange,
) -> Option<LineOwnership> {
    let mut needed = LineCounts::new();
    count_lines(&mut needed, old, new, change);
    if needed.iter().any(|(line, count)| unclaimed.get(line).is_none_or(|left| left < count)) {
        return None;
    }
    for (line, count) in needed {
        unclaimed.entry(line).and_modify(|left| *left -= count);
    }
    Some(LineOwnership {
        removed: vec![true; change.old.len()],
        added: vec![true; change.new.len()],
    })
}

/// Takes each line at `indices` out of `unclaimed` if it is there, and returns which were. A line
/// without words, such as a closing brace, goes with the line before it, or else with the next.
fn claim_lines(
    unclaimed: &mut LineCounts,
    file: &FileLines<'_>,
    indices: Range<usize>,
    effect: LineEffect,
) -> Vec<bool> {
    let mut claims = Vec::new();
    for index in indices {
        let line = line_key(file, index);
        if !line.contains(char::is_alphanumeric) {
            claims.push(None);
        } else if let Some(left) = unclaimed.get_mut(&(effect, line))
            && *left > 0
        {
            *left -= 1;
            claims.push(Some(true));
        } else {
            claims.push(Some(false));
        }
    }
    let mut is_owned = claims.iter().find_map(|claim| *claim).unwrap_or(false);
    let mut ownership = Vec::new();
    for claim in claims {
        is_owned = claim.unwrap_or(is_owned);
        ownership.push(is_owned);
    }
    ownership
}

/// The new file's lines, without those that the agent added and with those that it removed.
fn revert_owned_lines<'a>(
    old: &FileLines<'a>,
    new: &FileLines<'a>,
    changes: &[LineChange],
    ownership: &[LineOwnership],
) -> Vec<&'a [u8]> {
    let mut lines: Vec<&[u8]> = Vec::new();
    let mut next = 0;
    for (change, LineOwnership { removed, added }) in changes.iter().zip(ownership) {
        // The removed lines return where the agent's first added line was. If it added none, they
        // return at the start of the change if they were removed from there, and else at its end.
        let without_added = if removed.first() == Some(&true) { 0 } else { added.len() };
        let offset = added.iter().position(|is_owned| *is_owned).unwrap_or(without_added);
        lines.extend(&new.all()[next..change.new.start + offset]);
        for (index, is_owned) in change.old.clone().zip(removed) {
            if *is_owned {
                lines.push(old.all()[index]);
            }
        }
        for (index, is_owned) in change.new.clone().zip(added).skip(offset) {
            if !is_owned {
                lines.push(new.all()[index]);
            }
        }
        next = change.new.end;
    }
    lines.extend(&new.all()[next..]);
    lines
}

/// A line without its trailing white space, because agents don't report line ends faithfully.
fn line_key(file: &FileLines<'_>, index: usize) -> String {
    file.text_of(index..index + 1).trim_end().to_owned()
}

fn text_with_lf(file: &FileLines<'_>) -> String {
    file.text_of(0..file.all().len()).replace("\r\n", "\n")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// The share of one replacement, in texts in which a space stands for a line end.
    fn share(old: &str, new: &str, before: &str, after: &str) -> ReportedShare {
        let [old, new, before, after] =
            [old, new, before, after].map(|text| text.replace(' ', "\n"));
        reported_share(
            &[TextReplacement { old: Some(old), new }],
            before.as_bytes(),
            after.as_bytes(),
        )
        .unwrap()
    }

    fn part(rest: &str) -> ReportedShare {
        ReportedShare::Part(rest.replace(' ', "\n").into_bytes())
    }

    #[test]
    fn only_the_reported_lines_are_the_agents() {
        for (old, new, before, after, expected) in [
            ("1", "2", "a=1 b ", "a=2 b ", ReportedShare::Whole),
            ("1", "2", "a=1\r b\r ", "a=2\r b\r ", ReportedShare::Whole),
            ("1", "2", "a=1 b ", "a=1 B ", ReportedShare::Nothing),
            ("1", "2", "a=1 b ", "a=2 B ", part("a=1 B ")),
            ("b", "B", "a b ", "A B ", part("A b ")),
            ("a ", "a f{ } ", "a ", "a f{ } g{ } ", part("a g{ } ")),
            ("a ", "a f{ } ", "a ", "a g{ } ", ReportedShare::Nothing),
            // Somebody else changed the same line, before the agent or after it.
            ("1", "2", "a=1 b ", "mine=2 b ", ReportedShare::Inseparable),
            ("mine", "ours", "a b ", "ours b ", ReportedShare::Inseparable),
        ] {
            assert_eq!(share(old, new, before, after), expected, "{before} to {after}");
        }
    }

    proptest! {
        #![proptest_config(sightline_test_support::seeded())]

        #[test]
        fn another_authors_line_is_never_taken(
            before in "([ab}] ){1,6}",
            ours in "([cd}] ){1,3}",
            positions in any::<[usize; 2]>(),
        ) {
            let insert = |text: &str, position: usize, new: &str| {
                let (start, end) = text.split_at(2 * (position % (text.len() / 2 + 1)));
                format!("{start}{new}{end}")
            };
            let edited = insert(&before, positions[0], &ours);
            match share(&before, &edited, &before, &insert(&edited, positions[1], "X ")) {
                ReportedShare::Whole => prop_assert!(false, "it took everything"),
                ReportedShare::Part(rest) => prop_assert!(rest.contains(&b'X') && rest.len() == before.len() + 2),
                ReportedShare::Nothing | ReportedShare::Inseparable => {}
            }
        }
    }
}
