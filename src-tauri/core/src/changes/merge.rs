//! Reverses one edit on a file that may have changed since.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::lines::{Hunk, Lines};
use super::vault::Vault;
use super::{Id, State};
use crate::Result;

const SHOWN_CHARACTERS: usize = 2000;

/// What was at a path, and what came to be there. `None` is nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    pub before: Option<State>,
    pub after: Option<State>,
}

/// What wins where the edit and a later change overlap.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Way {
    KeepLater,
    Restore,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Clash {
    /// Some of the same lines have changed.
    Lines,
    /// A file that the edit made, or one that has no lines, has changed.
    Changed,
    Deleted,
    /// Something else is where the edit left nothing.
    Taken,
    /// A new file has text of a removed one that isn't coming back.
    OnlyCopy,
    /// It is a database, which can only go back as a whole.
    Database,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Overlap {
    /// In the file as it is, from 1.
    pub line: usize,
    pub now: String,
    pub restored: String,
}

pub struct Reversal {
    pub result: Option<State>,
    pub clash: Option<Clash>,
    pub overlaps: Vec<Overlap>,
}

impl Edit {
    pub fn reverse(self, vault: &Vault, now: Option<State>, way: Way) -> Result<Reversal> {
        let Self { before, after } = self;
        let plain = |result, clash| Ok(Reversal { result, clash, overlaps: Vec::new() });
        let clashing = |clash| plain(if way == Way::Restore { before } else { now }, Some(clash));
        let (ids, modes) = match (before, after, now) {
            _ if now == after || now == before => return plain(before, None),
            (
                Some(State::File { id: a, mode: x }),
                Some(State::File { id: b, mode: y }),
                Some(State::File { id: c, mode: z }),
            ) => ([a, b, c], [x, y, z]),
            (.., None) => return clashing(Clash::Deleted),
            (_, None, _) => return clashing(Clash::Taken),
            _ => return clashing(Clash::Changed),
        };

        let mode = settled(modes).unwrap_or(modes[2]);
        if let Some(id) = settled(ids) {
            return plain(Some(State::File { id, mode }), None);
        }
        let [before, after, now] = ids.map(|id| vault.get(id));
        let Some((bytes, overlaps)) = merged(&before?, &after?, &now?, way) else {
            return clashing(Clash::Changed);
        };
        let state = State::File { id: Id::of(&bytes), mode };
        let clash = (!overlaps.is_empty()).then_some(Clash::Lines);
        Ok(Reversal { result: Some(vault.keep(&(state, bytes))?), clash, overlaps })
    }
}

/// The outcome, if no more than one side has moved away from what the edit left.
fn settled<T: PartialEq + Copy>([before, after, now]: [T; 3]) -> Option<T> {
    (now == after || now == before).then_some(before).or((before == after).then_some(now))
}

/// `None` for files that have no lines in common.
pub fn merged(
    before: &[u8],
    after: &[u8],
    now: &[u8],
    way: Way,
) -> Option<(Vec<u8>, Vec<Overlap>)> {
    let (base, sides) = (Lines::of(after)?, [Lines::of(before)?, Lines::of(now)?]);
    if sides.iter().any(|side| side.encoding != base.encoding) {
        return None;
    }
    let mut hunks: Vec<(usize, Hunk)> = (0..2)
        .flat_map(|side| base.hunks_to(&sides[side]).into_iter().map(move |it| (side, it)))
        .collect();
    hunks.sort_by_key(|(_, hunk)| (hunk.old.start, hunk.old.end));
    // What followed a last line without a line end would run into it.
    let ends_open = |(side, hunk): &(usize, Hunk)| {
        sides[*side].lines[hunk.new.clone()].last().is_some_and(|line| !base.is_whole(line))
    };

    let mut bytes = settled([sides[0].mark, base.mark, sides[1].mark])?.to_vec();
    let (mut overlaps, mut done, mut at, mut rest) = (Vec::new(), 0, [0, 0], &hunks[..]);
    while let Some((_, first)) = rest.first() {
        let (mut span, mut length) = (first.old.clone(), 1);
        while let Some((_, next)) = rest.get(length)
            && (next.old.start < span.end
                || next.old == span
                || rest[..length].iter().any(ends_open))
        {
            (span.end, length) = (span.end.max(next.old.end), length + 1);
        }
        let group;
        (group, rest) = rest.split_at(length);

        let [restored, kept]: [Range<usize>; 2] = [0, 1].map(|side| {
            let own = group.iter().filter(|it| it.0 == side);
            let start = at[side] + span.start - done;
            at[side] =
                own.fold(start + span.len(), |end, (_, it)| end + it.new.len() - it.old.len());
            start..at[side]
        });
        let texts = [&sides[0].lines[restored.clone()], &sides[1].lines[kept.clone()]];
        let lines = settled([texts[0], &base.lines[span.clone()], texts[1]]).unwrap_or_else(|| {
            let shown = |text: String| text.chars().take(SHOWN_CHARACTERS).collect();
            overlaps.push(Overlap {
                line: kept.start + 1,
                now: shown(sides[1].text_of(kept)),
                restored: shown(sides[0].text_of(restored)),
            });
            texts[usize::from(way == Way::KeepLater)]
        });
        bytes.extend(base.lines[done..span.start].iter().chain(lines).copied().flatten());
        done = span.end;
    }
    bytes.extend(base.lines[done..].iter().copied().flatten());
    Some((bytes, overlaps))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// A space stands for a line end.
    fn merge(before: &str, after: &str, now: &str, way: Way) -> (String, usize) {
        let [before, after, now] =
            [before, after, now].map(|it| it.replace(' ', "\n").into_bytes());
        let (bytes, overlaps) = merged(&before, &after, &now, way).unwrap();
        (String::from_utf8(bytes).unwrap().replace('\n', " "), overlaps.len())
    }

    #[test]
    fn changes_that_only_touch_do_not_overlap() {
        for (before, after, now, result) in [
            ("a b c ", "a B c ", "a B C ", "a b C "),
            ("a ", "a new ", "a new mine ", "a mine "),
            ("a b ", "a B ", "a mine B ", "a mine b "),
            ("a b c ", "A b C ", "a b C mine ", "a b c mine "),
            ("\u{feff}a ", "\u{feff}A ", "\u{feff}mine A ", "\u{feff}mine a "),
            ("a\r b\r ", "a\r B\r ", "mine\r a\r B\r ", "mine\r a\r b\r "),
        ] {
            assert_eq!(merge(before, after, now, Way::KeepLater), (result.into(), 0), "{now}");
        }
    }

    #[test]
    fn an_overlap_goes_the_way_that_was_chosen() {
        for (before, after, now, kept, restored) in [
            ("a b c ", "A b C ", "mine b C ", "mine b c ", "a b c "),
            ("a ", "a x y ", "a x mine y ", "a x mine y ", "a "),
            ("a b c ", "a c ", "a mine c ", "a mine c ", "a b c "),
            ("a b", "a B ", "a B mine ", "a B mine ", "a b"),
        ] {
            assert_eq!(merge(before, after, now, Way::KeepLater), (kept.into(), 1), "{now}");
            assert_eq!(merge(before, after, now, Way::Restore), (restored.into(), 1), "{now}");
        }
    }

    #[test]
    fn utf_16_is_merged_by_its_own_lines() {
        let wide = |text: &str| -> Vec<u8> {
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
        };
        let merge = merged(&wide("上\nb\n"), &wide("下\nb\n"), &wide("下\n上"), Way::KeepLater);
        assert_eq!(merge, Some((wide("上\n上"), Vec::new())));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        /// The words in capitals are the later writer's alone.
        #[test]
        fn every_later_line_is_kept_whole(
            before in "([abc] ){0,8}[ab]?",
            after in "([abcd] ){0,8}[ab]?",
            now in "([abcdXY] ){0,8}[aX]?",
        ) {
            let (result, _) = merge(&before, &after, &now, Way::KeepLater);

            let own = |text: &str| text.replace(|c| !matches!(c, 'X' | 'Y'), "");
            prop_assert_eq!(own(&result), own(&now));
            prop_assert!(result.split(' ').all(|line| line.len() <= 1), "{result}");
            prop_assert_eq!(merge(&before, &after, &after, Way::KeepLater), (before, 0));
        }
    }
}
