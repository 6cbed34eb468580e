//! Takes one change out of a file that has changed again since.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::lines::{Hunk, Lines};

const SHOWN_CHARACTERS: usize = 2000;

/// What wins where the edit and a later change overlap.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Way {
    KeepLater,
    Restore,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Overlap {
    /// In the file as it is, from 1.
    pub line: usize,
    pub now: String,
    pub restored: String,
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

/// The outcome, if no more than one side has moved away from what the edit left.
pub fn settled<T: PartialEq + Copy>([before, after, now]: [T; 3]) -> Option<T> {
    (now == after || now == before).then_some(before).or((before == after).then_some(now))
}
