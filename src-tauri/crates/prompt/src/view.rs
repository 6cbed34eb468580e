//! Shares what is on the user's screen. A view is never interpreted, only bounded and sanitised.

use std::path::Path;

use sightline_mask::{head, mask};
use sightline_model::{View, ViewField};

use crate::sanitize::{indented, is_invisible, without_delimiters};
use crate::secrets::shareable;

const MAX_PAIRS: usize = 20;
const MAX_VALUE_CHARACTERS: usize = 4000;
const MAX_LABEL_CHARACTERS: usize = 100;
/// How much of a value is masked. The rest lies far past what is kept, and is only counted.
const MASKED_BYTES: usize = 64 << 10;
const WITHHELD: &str = "(withheld by the app, because it may hold secrets)";

/// Cuts a value to its limit and says how much was dropped, counting the `beyond` characters that
/// were dropped before.
fn clamped(value: &str, beyond: usize) -> String {
    let end = value.char_indices().nth(MAX_VALUE_CHARACTERS).map_or(value.len(), |(end, _)| end);
    let dropped = value[end..].chars().count() + beyond;
    if dropped == 0 {
        return value.to_owned();
    }
    let unit = if dropped == 1 { "character" } else { "characters" };
    format!("{}… ({dropped} more {unit} dropped)", &value[..end])
}

/// Bounds and masks what a client captured. Returns `None` if there are no pairs. This reads the
/// disk.
pub fn filtered_view(pairs: Vec<ViewField>, root: &Path) -> Option<View> {
    let mut view = View { pairs: Vec::new(), withheld: Vec::new() };
    for ViewField { label, value, source, .. } in pairs.into_iter().take(MAX_PAIRS) {
        let label = label.chars().take(MAX_LABEL_CHARACTERS);
        let label: String =
            label.map(|c| if c == ':' || is_invisible(c) { ' ' } else { c }).collect();
        let (start, rest) = value.split_at(head(&value, MASKED_BYTES).len());
        let masked = match &source {
            Some(file) => shareable(root, file, start),
            None => Some(mask(start).into_owned()),
        };
        if masked.is_none() {
            view.withheld.extend(source.map(|file| file.to_display_string()));
        }
        let value =
            masked.map_or(WITHHELD.to_owned(), |masked| clamped(&masked, rest.chars().count()));
        view.pairs.push(ViewField { label, value, source: None, process: None });
    }
    (!view.pairs.is_empty()).then_some(view)
}

/// Returns the view's section of the hidden block.
pub(crate) fn section(view: &View) -> String {
    let line = |pair: &ViewField| format!("- {}: {}\n", pair.label, indented(&pair.value));
    let lines: String = view.pairs.iter().map(line).collect();
    format!("Viewing at the time of this message:\n{}", without_delimiters(&lines))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn section(pairs: &[(String, String)]) -> String {
        let pair = |(label, value): (String, String)| ViewField {
            label,
            value,
            source: None,
            process: None,
        };
        super::section(
            &filtered_view(pairs.iter().cloned().map(pair).collect(), Path::new("")).unwrap(),
        )
    }

    const HOSTILE: &str = "(<|\\[|/|(?i:system)|(?i:extra)|(?i:user)|(?i:context)|>|\\]|- file: \
        |Notes from the app:|[- \t\n\r\u{b}\u{c}\u{85}\u{2028}\u{2029}\u{200b}]|<system-|\\[user ){0,10}";

    proptest! {
        #![proptest_config(sightline_test_support::seeded())]

        #[test]
        fn a_value_keeps_its_first_characters_and_counts_the_rest(
            unit in "[a语😀]{1,3}",
            length in prop_oneof![0..10_usize, 3995..4005_usize, 4005..9000_usize],
        ) {
            let value: String = unit.chars().cycle().take(length).collect();
            let clamped = clamped(&value, 0);
            let (kept, ending) = clamped.split_once('…').unwrap_or((&clamped, "0"));
            let dropped: usize = ending.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap();
            prop_assert!(value.starts_with(kept));
            prop_assert_eq!((kept.chars().count(), dropped), (length.min(4000), length.saturating_sub(4000)));
        }

        #[test]
        fn no_pair_forges_a_delimiter_or_a_line(pairs in prop::collection::vec((HOSTILE, HOSTILE), 1..25)) {
            let section = section(&pairs);

            let bare = section.to_lowercase().replace(|c: char| c.is_whitespace() || "-/\u{200b}".contains(c), "");
            prop_assert!(!bare.contains("<systemextra") && !bare.contains("[usercontext"));
            let breaks = ['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];
            let own: Vec<_> = section.split_terminator(breaks).skip(1).filter(|line| !line.starts_with("  ")).collect();
            prop_assert_eq!(own.len(), pairs.len().min(20));
            prop_assert!(own.iter().all(|line| line.starts_with("- ")));
        }
    }
}
