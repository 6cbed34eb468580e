//! Reverses one edit on a file that may have changed since.

use serde::{Deserialize, Serialize};
use sightline_diff::settled;
use sightline_diff::{Id, Overlap, State, Way, merged};
use sightline_model::Result;
use ts_rs::TS;

use crate::vault::Vault;

/// What was at a path, and what came to be there. `None` is nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    pub before: Option<State>,
    pub after: Option<State>,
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
        #![proptest_config(sightline_test_support::seeded())]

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
