//! Cuts the parts of a tool call down to size. Each function returns whether it left anything out.

use serde_json::Value;
use sightline_mask::{head, tail};

use super::file_diff::FileDiff;

pub(super) const MAX_NAME_BYTES: usize = 1 << 10;
const MAX_INPUT_BYTES: usize = 128 << 10;
/// The limit for each argument, when together they are too long.
const MAX_ARGUMENT_BYTES: usize = 16 << 10;
const MAX_PATHS_BYTES: usize = 64 << 10;
const MAX_PATHS: usize = 1000;
const MAX_DIFFS_BYTES: usize = 256 << 10;
const MAX_DIFFS: usize = 200;
/// The marker that stands where something was left out.
const ELLIPSIS: &str = "\n…\n";

/// Shortens a text to `bytes`, keeping its start and its end.
pub(super) fn shorten_text(text: &mut String, bytes: usize) -> bool {
    let is_long = text.len() > bytes;
    if is_long {
        let half = (bytes - ELLIPSIS.len()) / 2;
        *text = [head(text, half), ELLIPSIS, tail(text, half)].concat();
    }
    is_long
}

/// Shortens a call's arguments so that they stay valid JSON, and keeps the short ones whole.
pub(super) fn shorten_input(input: &mut String) -> bool {
    fn shorten_strings(value: &mut Value) {
        match value {
            Value::String(text) => {
                shorten_text(text, MAX_ARGUMENT_BYTES);
            }
            Value::Array(items) => {
                for item in items {
                    shorten_strings(item);
                }
            }
            Value::Object(members) => {
                for member in members.values_mut() {
                    shorten_strings(member);
                }
            }
            Value::Null | Value::Bool(_) | Value::Number(_) => {}
        }
    }

    if input.len() <= MAX_INPUT_BYTES {
        return false;
    }
    let mut arguments = serde_json::from_str(input).unwrap_or_default();
    shorten_strings(&mut arguments);
    *input = format!("{arguments:#}");
    if input.len() > MAX_INPUT_BYTES {
        shorten_text(input, MAX_ARGUMENT_BYTES);
        *input = Value::from(input.as_str()).to_string();
    }
    true
}

pub(super) fn shorten_paths(paths: &mut Vec<String>) -> bool {
    let mut bytes = 0;
    let mut kept = 0;
    for path in paths.iter().take(MAX_PATHS) {
        bytes += path.len();
        if bytes > MAX_PATHS_BYTES {
            break;
        }
        kept += 1;
    }
    let is_cut = kept < paths.len();
    paths.truncate(kept);
    is_cut
}

/// Keeps the short diffs whole, and lets the long ones share the room that is left.
pub(super) fn shorten_diffs(diffs: &mut Vec<FileDiff>) -> bool {
    let mut is_cut = diffs.len() > MAX_DIFFS;
    diffs.truncate(MAX_DIFFS);
    let mut shortest_first: Vec<_> = diffs.iter_mut().collect();
    shortest_first.sort_by_key(|diff| diff.hunks.len());
    let mut room = MAX_DIFFS_BYTES;
    for (remaining, diff) in (1..=shortest_first.len()).rev().zip(shortest_first) {
        is_cut |= shorten_text(&mut diff.path, MAX_NAME_BYTES);
        let share = room / remaining;
        if diff.hunks.len() > share {
            let kept = head(&diff.hunks, share - ELLIPSIS.len());
            diff.lines_left_out += diff.hunks[kept.len()..].lines().count() as u32;
            diff.hunks = kept.trim_end_matches('\n').to_owned() + ELLIPSIS;
            is_cut = true;
        }
        room -= diff.hunks.len();
    }
    is_cut
}
