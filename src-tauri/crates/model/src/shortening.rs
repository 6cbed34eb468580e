//! Bounds what a tool call carries, so that no call fills the database or stalls the window.

use crate::{FileDiff, ToolCall};
use serde_json::Value;
use sightline_mask::{head, tail};

/// About the most that is kept of one call.
pub const CALL_BYTES: usize = 1 << 20;

const NAME_BYTES: usize = 1 << 10;
const TITLE_BYTES: usize = 64 << 10;
/// No longer command is understood when it is rated.
const COMMAND_BYTES: usize = 128 << 10;
const INPUT_BYTES: usize = 128 << 10;
/// Of each argument, when together they are too long.
const ARGUMENT_BYTES: usize = 16 << 10;
const PATHS_BYTES: usize = 64 << 10;
const MOST_PATHS: usize = 1000;
const DIFFS_BYTES: usize = 256 << 10;
const MOST_DIFFS: usize = 200;
/// For text that isn't a result, such as a plan. A result is cut as it comes.
const TEXT_BYTES: usize = 256 << 10;
/// It stands where something was left out.
const GAP: &str = "\n…\n";

impl ToolCall {
    pub fn shorten(&mut self) {
        let mut is_cut = shorten_text(&mut self.id, NAME_BYTES);
        is_cut |= self.name.as_mut().is_some_and(|name| shorten_text(name, NAME_BYTES));
        is_cut |= shorten_text(&mut self.title, TITLE_BYTES);
        is_cut |= self.command.as_mut().is_some_and(|command| shorten_text(command, COMMAND_BYTES));
        is_cut |= self.input.as_mut().is_some_and(shorten_input);
        is_cut |= shorten_paths(&mut self.paths);
        is_cut |= shorten_diffs(&mut self.diffs);
        is_cut |= shorten_text(&mut self.output, TEXT_BYTES);
        self.shortened |= is_cut;
    }
}

/// Keeps its start and its end. Like the others here, it says whether anything was left out.
fn shorten_text(text: &mut String, bytes: usize) -> bool {
    let is_long = text.len() > bytes;
    if is_long {
        let half = (bytes - GAP.len()) / 2;
        *text = [head(text, half), GAP, tail(text, half)].concat();
    }
    is_long
}

/// It stays JSON, and keeps its short arguments.
fn shorten_input(input: &mut String) -> bool {
    fn shorten_strings(value: &mut Value) {
        match value {
            Value::String(text) => _ = shorten_text(text, ARGUMENT_BYTES),
            Value::Array(items) => items.iter_mut().for_each(shorten_strings),
            Value::Object(members) => members.values_mut().for_each(shorten_strings),
            Value::Null | Value::Bool(_) | Value::Number(_) => {}
        }
    }

    if input.len() <= INPUT_BYTES {
        return false;
    }
    let mut arguments = serde_json::from_str(input).unwrap_or_default();
    shorten_strings(&mut arguments);
    *input = format!("{arguments:#}");
    if input.len() > INPUT_BYTES {
        shorten_text(input, ARGUMENT_BYTES);
        *input = Value::from(input.as_str()).to_string();
    }
    true
}

fn shorten_paths(paths: &mut Vec<String>) -> bool {
    let mut bytes = 0;
    let fits = |path: &&String| {
        bytes += path.len();
        bytes <= PATHS_BYTES
    };
    let kept = paths.iter().take(MOST_PATHS).take_while(fits).count();
    !paths.split_off(kept).is_empty()
}

/// The short diffs stay whole, and the long ones share the room that is left.
fn shorten_diffs(diffs: &mut Vec<FileDiff>) -> bool {
    let mut is_cut = diffs.len() > MOST_DIFFS;
    diffs.truncate(MOST_DIFFS);
    let mut shortest_first: Vec<_> = diffs.iter_mut().collect();
    shortest_first.sort_by_key(|diff| diff.hunks.len());
    let mut room = DIFFS_BYTES;
    for (waiting, diff) in (1..=shortest_first.len()).rev().zip(shortest_first) {
        is_cut |= shorten_text(&mut diff.path, NAME_BYTES);
        let share = room / waiting;
        if diff.hunks.len() > share {
            let kept = head(&diff.hunks, share - GAP.len());
            diff.lines_left_out += diff.hunks[kept.len()..].lines().count() as u32;
            diff.hunks = kept.trim_end_matches('\n').to_owned() + GAP;
            is_cut = true;
        }
        room -= diff.hunks.len();
    }
    is_cut
}
