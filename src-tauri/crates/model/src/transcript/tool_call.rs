//! A tool call, merged from the pieces in which agents report it.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sightline_mask::{mask, mask_command, mask_json, mask_unfinished};
use sightline_risk::DeclaredEffect;
use ts_rs::TS;

use super::file_diff::FileDiff;
use super::masking::{mask_hunks, mask_in_place, mask_verdict};
use super::shortening::{
    MAX_NAME_BYTES, shorten_diffs, shorten_input, shorten_paths, shorten_text,
};
use crate::ids::ProcessId;
use crate::permissions::Verdict;

/// Roughly the most that [`ToolCall::shorten`] keeps of one call.
pub const MAX_CALL_BYTES: usize = 1 << 20;

const MAX_TITLE_BYTES: usize = 64 << 10;
/// The `risk` crate understands no command that is longer than this.
const MAX_COMMAND_BYTES: usize = 128 << 10;
/// The limit for output that isn't a result, such as a plan. A result is cut as it arrives.
const MAX_OUTPUT_BYTES: usize = 256 << 10;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ToolCall {
    /// The agent's id for the call.
    pub id: String,
    pub title: String,
    /// The tool's own name, where the agent gives it. An MCP tool's may be `server/tool`.
    pub name: Option<String>,
    pub kind: ToolKind,
    pub state: ToolState,
    pub command: Option<String>,
    /// The paths that the call touches. Those inside the project are relative to it.
    pub paths: Vec<String>,
    /// A line in the first of `paths`.
    pub line: Option<u32>,
    /// The arguments, as indented JSON.
    pub input: Option<String>,
    pub diffs: Vec<FileDiff>,
    pub output: String,
    /// Whether `output` is only the end of the output.
    pub output_cut: bool,
    /// Whether [`ToolCall::shorten`] left something out.
    pub shortened: bool,
    /// The guardrails' verdict, if the agent asked for permission.
    pub verdict: Option<Box<Verdict>>,
    /// The effect that the tool declares. It is neither stored nor sent to clients.
    #[ts(skip)]
    #[serde(skip)]
    pub effect: Option<DeclaredEffect>,
    /// The number of this attempt and the most that there can be, from the second attempt on.
    pub attempt: Option<(u32, u32)>,
    /// The seconds of silence after which the call was ended.
    pub timed_out: Option<u32>,
    /// The process that the call has left running. Only the list of processes says whether it still runs.
    pub process: Option<ProcessId>,
    /// Whether the user can move the call's command to the background while it runs. This isn't stored.
    pub can_move_to_background: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ToolKind {
    Read,
    Edit,
    /// The tool deletes or moves files.
    Remove,
    Search,
    Execute,
    Fetch,
    #[default]
    Other,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ToolState {
    #[default]
    Running,
    Asking,
    /// The call asks for permission, but the agent offers no one-time yes.
    AskingForAlways,
    Done,
    Failed,
    Denied,
    /// The call was refused because the user lacks a role, and a card says so.
    Blocked,
    /// The call was refused because the user lacks a role, and its card has been closed.
    Refused,
    /// The call has timed out, and waits for Retry or Cancel.
    Stalled,
    TimedOut,
    /// The turn ended before the call did.
    Cancelled,
}

impl ToolCall {
    /// Whether the call waits for the user's answer.
    pub fn is_asking(&self) -> bool {
        matches!(self.state, ToolState::Asking | ToolState::AskingForAlways | ToolState::Stalled)
    }

    pub fn is_rejected(&self) -> bool {
        matches!(self.state, ToolState::Denied | ToolState::Blocked | ToolState::Refused)
    }

    /// Whether the call has yet to finish.
    pub fn is_open(&self) -> bool {
        self.state == ToolState::Running || self.is_asking()
    }

    /// Returns the argument with this name, if it is text.
    pub fn argument(&self, name: &str) -> Option<String> {
        let input: Value = serde_json::from_str(self.input.as_ref()?).ok()?;
        input[name].as_str().map(str::to_owned)
    }

    /// Bounds what the call carries, so that no call fills the database or stalls the window.
    pub fn shorten(&mut self) {
        let mut is_cut = shorten_text(&mut self.id, MAX_NAME_BYTES);
        if let Some(name) = &mut self.name {
            is_cut |= shorten_text(name, MAX_NAME_BYTES);
        }
        is_cut |= shorten_text(&mut self.title, MAX_TITLE_BYTES);
        if let Some(command) = &mut self.command {
            is_cut |= shorten_text(command, MAX_COMMAND_BYTES);
        }
        if let Some(input) = &mut self.input {
            is_cut |= shorten_input(input);
        }
        is_cut |= shorten_paths(&mut self.paths);
        is_cut |= shorten_diffs(&mut self.diffs);
        is_cut |= shorten_text(&mut self.output, MAX_OUTPUT_BYTES);
        self.shortened |= is_cut;
    }

    /// Takes the secrets out of everything that the call carries.
    pub(super) fn mask(&mut self) {
        if let Some(verdict) = &mut self.verdict {
            let request = self.command.as_ref().or(self.input.as_ref()).unwrap_or(&self.title);
            mask_verdict(verdict, request);
        }
        for text in std::iter::once(&mut self.title).chain(&mut self.command).chain(&mut self.paths)
        {
            mask_in_place(text, mask_command);
        }
        if let Some(input) = &mut self.input
            && let Ok(mut arguments) = serde_json::from_str::<Value>(input)
        {
            // The arguments of any tool but an editor may hold a command.
            let mask_text = if self.kind == ToolKind::Edit { mask } else { mask_command };
            if mask_json(&mut arguments, mask_text) {
                *input = format!("{arguments:#}");
            }
        }
        for diff in &mut self.diffs {
            mask_in_place(&mut diff.path, mask_command);
            mask_in_place(&mut diff.hunks, mask_hunks);
        }
        let is_printing = self.kind == ToolKind::Execute && self.state == ToolState::Running;
        mask_in_place(&mut self.output, if is_printing { mask_unfinished } else { mask });
    }
}
