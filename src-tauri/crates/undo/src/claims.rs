//! Finds, in one change to a file, the lines that an agent says it wrote.

use std::collections::HashMap;

use sightline_diff::{Hunk, Lines};

/// With more replacements than this, each is compared alone instead of being looked for in the file.
const MAX_SEARCHED: usize = 50;

/// An old text and the new one in its place. With no old text, the new one is the whole file.
pub type Replacement = (Option<String>, String);

#[derive(Debug, PartialEq, Eq)]
pub enum Share {
    Nothing,
    Whole,
    /// The file with the rest of the change, and without the agent's part.
    Part(Vec<u8>),
    /// Its part can't be taken out of the rest.
    Tangled,
}

/// How many times each line is added or, below zero, removed.
type Tally = HashMap<String, i64>;

const ADDED: i64 = 1;
const REMOVED: i64 = -1;

/// `None` for a file that has no lines.
pub fn share_of(replacements: &[Replacement], before: &[u8], after: &[u8]) -> Option<Share> {
    let (old, new) = Lines::of(before).zip(Lines::of(after))?;
    let (old_text, new_text) = (unix_text(&old), unix_text(&new));
    let (expected, mut claimed) = claims(replacements, &old_text);
    if expected == new_text && old_text != new_text {
        return Some(Share::Whole);
    }
    let net_claim = net(&claimed);

    // A line that two authors wrote alike goes to the hunk that is the agent's throughout.
    let hunks = old.hunks_to(&new);
    let mut owned: Vec<_> =
        hunks.iter().map(|it| take_whole(&mut claimed, &old, &new, it)).collect();
    for (hunk, owned) in hunks.iter().zip(&mut owned) {
        if owned.is_none() {
            *owned = Some([
                take_lines(&mut claimed, &old, hunk.old.clone(), REMOVED),
                take_lines(&mut claimed, &new, hunk.new.clone(), ADDED),
            ]);
        }
    }
    let owned: Vec<_> = owned.into_iter().flatten().collect();
    let all_lines = || owned.iter().flatten().flatten();
    if !all_lines().any(|it| *it) {
        return Some(Share::Nothing);
    }
    if all_lines().all(|it| *it) {
        return Some(Share::Whole);
    }

    let rest = without_owned(&old, &new, &hunks, &owned);
    let runs_on = rest.iter().rev().skip(1).any(|line| !new.is_whole(line));
    let bytes = [new.mark, &rest.concat()].concat();
    let taken = Lines::of(&bytes).map(|it| net(&difference(&unix_text(&it), &new_text)));
    let is_exact = old.encoding == new.encoding && !runs_on && taken == Some(net_claim);
    Some(if is_exact { Share::Part(bytes) } else { Share::Tangled })
}

/// Lines by their side, `REMOVED` or `ADDED`, and how many of each are left to be found.
type Claimed = HashMap<(i64, String), usize>;

/// What the file would be after the replacements, and the lines that they add and remove.
fn claims(replacements: &[Replacement], before: &str) -> (String, Claimed) {
    let (mut expected, mut apart) = (before.to_owned(), Vec::new());
    for (old, new) in replacements {
        let new = new.replace("\r\n", "\n");
        match old.as_ref().map(|it| it.replace("\r\n", "\n")).filter(|it| !it.is_empty()) {
            None => expected = new,
            // Finding a part of a line in the file turns it into whole lines.
            Some(old)
                if replacements.len() <= MAX_SEARCHED && is_part_of(&expected, &old, &new) =>
            {
                expected = expected.replace(&old, &new);
            }
            Some(old) => apart.push(difference(&old, &new)),
        }
    }
    let mut claimed = difference(before, &expected);
    for (line, count) in apart.into_iter().flatten() {
        *claimed.entry(line).or_default() += count;
    }
    (expected, claimed)
}

/// A replacement that only adds to its old text has been made already if the file has the new one.
fn is_part_of(file: &str, old: &str, new: &str) -> bool {
    file.contains(old) && !(new.contains(old) && file.contains(new))
}

fn difference(old: &str, new: &str) -> Claimed {
    let mut lines = Claimed::new();
    let Some((old, new)) = Lines::of(old.as_bytes()).zip(Lines::of(new.as_bytes())) else {
        return lines;
    };
    for hunk in old.hunks_to(&new) {
        for line in lines_of(&old, &new, &hunk) {
            *lines.entry(line).or_default() += 1;
        }
    }
    lines
}

/// Where a comparison aligns equal lines is a matter of chance, and this takes that out.
fn net(lines: &Claimed) -> Tally {
    let mut tally = Tally::new();
    for ((side, line), count) in lines {
        *tally.entry(line.clone()).or_default() += side * *count as i64;
    }
    tally.retain(|_, count| *count != 0);
    tally
}

/// For each removed line of a hunk and each added one, whether it is the agent's.
type Owned = [Vec<bool>; 2];

fn take_whole(
    claimed: &mut Claimed,
    old: &Lines<'_>,
    new: &Lines<'_>,
    hunk: &Hunk,
) -> Option<Owned> {
    let mut needed = Claimed::new();
    for line in lines_of(old, new, hunk) {
        *needed.entry(line).or_default() += 1;
    }
    if needed.iter().any(|(line, count)| claimed.get(line).is_none_or(|left| left < count)) {
        return None;
    }
    for (line, count) in needed {
        claimed.entry(line).and_modify(|left| *left -= count);
    }
    Some([vec![true; hunk.old.len()], vec![true; hunk.new.len()]])
}

/// A line without words, such as a closing brace, goes with the one before it or else the next.
fn take_lines(
    claimed: &mut Claimed,
    file: &Lines<'_>,
    lines: std::ops::Range<usize>,
    side: i64,
) -> Vec<bool> {
    let verdict = |index| {
        let line = key(file, index);
        if !line.contains(char::is_alphanumeric) {
            return None;
        }
        let Some(left) = claimed.get_mut(&(side, line)).filter(|left| **left > 0) else {
            return Some(false);
        };
        *left -= 1;
        Some(true)
    };
    let verdicts: Vec<_> = lines.map(verdict).collect();
    let mut current = verdicts.iter().find_map(|it| *it).unwrap_or(false);
    let follow = |verdict: Option<bool>| {
        current = verdict.unwrap_or(current);
        current
    };
    verdicts.into_iter().map(follow).collect()
}

/// The new file's lines, without those that the agent added and with those that it removed.
fn without_owned<'a>(
    old: &Lines<'a>,
    new: &Lines<'a>,
    hunks: &[Hunk],
    owned: &[Owned],
) -> Vec<&'a [u8]> {
    let (mut lines, mut done) = (Vec::new(), 0);
    for (hunk, [removed, added]) in hunks.iter().zip(owned) {
        lines.extend(&new.lines[done..hunk.new.start]);
        let at_start = removed.first() == Some(&true);
        let place =
            added.iter().position(|it| *it).unwrap_or(if at_start { 0 } else { added.len() });
        let restored = hunk.old.clone().zip(removed).filter(|it| *it.1).map(|it| old.lines[it.0]);
        let kept =
            hunk.new.clone().zip(added).skip(place).filter(|it| !*it.1).map(|it| new.lines[it.0]);
        lines.extend(&new.lines[hunk.new.start..hunk.new.start + place]);
        lines.extend(restored.chain(kept));
        done = hunk.new.end;
    }
    lines.extend(&new.lines[done..]);
    lines
}

fn lines_of(old: &Lines<'_>, new: &Lines<'_>, hunk: &Hunk) -> Vec<(i64, String)> {
    let removed = hunk.old.clone().map(|index| (REMOVED, key(old, index)));
    removed.chain(hunk.new.clone().map(|index| (ADDED, key(new, index)))).collect()
}

/// Agents don't report line ends faithfully.
fn key(file: &Lines<'_>, index: usize) -> String {
    file.text_of(index..index + 1).trim_end().to_owned()
}

fn unix_text(file: &Lines<'_>) -> String {
    file.text_of(0..file.lines.len()).replace("\r\n", "\n")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// A space stands for a line end.
    fn share(old: &str, new: &str, before: &str, after: &str) -> Share {
        let [old, new, before, after] = [old, new, before, after].map(|it| it.replace(' ', "\n"));
        share_of(&[(Some(old), new)], before.as_bytes(), after.as_bytes()).unwrap()
    }

    fn part(rest: &str) -> Share {
        Share::Part(rest.replace(' ', "\n").into_bytes())
    }

    #[test]
    fn only_the_reported_lines_are_the_agents() {
        for (old, new, before, after, expected) in [
            ("1", "2", "a=1 b ", "a=2 b ", Share::Whole),
            ("1", "2", "a=1\r b\r ", "a=2\r b\r ", Share::Whole),
            ("1", "2", "a=1 b ", "a=1 B ", Share::Nothing),
            ("1", "2", "a=1 b ", "a=2 B ", part("a=1 B ")),
            ("b", "B", "a b ", "A B ", part("A b ")),
            ("a ", "a f{ } ", "a ", "a f{ } g{ } ", part("a g{ } ")),
            ("a ", "a f{ } ", "a ", "a g{ } ", Share::Nothing),
            // Somebody else changed the same line, before the agent or after it.
            ("1", "2", "a=1 b ", "mine=2 b ", Share::Tangled),
            ("mine", "ours", "a b ", "ours b ", Share::Tangled),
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
            places in any::<[usize; 2]>(),
        ) {
            let insert = |text: &str, place: usize, new: &str| {
                let (start, end) = text.split_at(2 * (place % (text.len() / 2 + 1)));
                format!("{start}{new}{end}")
            };
            let edited = insert(&before, places[0], &ours);
            match share(&before, &edited, &before, &insert(&edited, places[1], "X ")) {
                Share::Whole => prop_assert!(false, "it took everything"),
                Share::Part(rest) => prop_assert!(rest.contains(&b'X') && rest.len() == before.len() + 2),
                Share::Nothing | Share::Tangled => {}
            }
        }
    }
}
