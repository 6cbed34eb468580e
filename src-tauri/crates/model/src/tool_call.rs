//! A tool call, merged from the pieces in which agents report it.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sightline_risk::Effect;
use ts_rs::TS;

use crate::verdict::Verdict;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct ToolCall {
    /// The agent's id for it.
    pub id: String,
    pub title: String,
    /// The tool's own name, where the agent gives it. An MCP tool's may be `server/tool`.
    pub name: Option<String>,
    pub kind: ToolKind,
    pub state: ToolState,
    pub command: Option<String>,
    /// Relative to the project where they are inside it.
    pub paths: Vec<String>,
    /// In the first of `paths`.
    pub line: Option<u32>,
    /// The arguments, as indented JSON.
    pub input: Option<String>,
    pub diffs: Vec<FileDiff>,
    pub output: String,
    /// `output` is only the end of it.
    pub output_cut: bool,
    /// It carried too much to keep, and some of it is left out.
    pub shortened: bool,
    /// If the agent asked for permission.
    pub verdict: Option<Box<Verdict>>,
    /// What its tool says of itself.
    #[ts(skip)]
    #[serde(skip)]
    pub effect: Option<Effect>,
    /// Which attempt this is and of how many, after the first.
    pub attempt: Option<(u32, u32)>,
    /// After how many seconds of silence it was ended.
    pub timed_out: Option<u32>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ToolKind {
    Read,
    Edit,
    /// It deletes or moves files.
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
    /// Asking, but the agent offers no one-time yes.
    AskingForAlways,
    Done,
    Failed,
    Denied,
    /// Refused for want of a role, with a card that says so.
    Blocked,
    /// The same, once the card is closed.
    Refused,
    /// It has timed out, and waits for Retry or Cancel.
    Stalled,
    TimedOut,
    /// Its turn ended first.
    Cancelled,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct FileDiff {
    pub path: String,
    /// Hunks in the unified format, without the file header.
    pub hunks: String,
    /// The file is deleted.
    #[serde(default)]
    pub removes: bool,
    /// So many more lines followed those in `hunks`.
    #[serde(default)]
    pub lines_left_out: u32,
}

impl ToolCall {
    pub fn is_asking(&self) -> bool {
        matches!(self.state, ToolState::Asking | ToolState::AskingForAlways | ToolState::Stalled)
    }

    pub fn is_turned_down(&self) -> bool {
        matches!(self.state, ToolState::Denied | ToolState::Blocked | ToolState::Refused)
    }

    pub fn is_open(&self) -> bool {
        self.state == ToolState::Running || self.is_asking()
    }

    /// One of its arguments, if that is text.
    pub fn argument(&self, name: &str) -> Option<String> {
        let input: Value = serde_json::from_str(self.input.as_ref()?).ok()?;
        input[name].as_str().map(str::to_owned)
    }
}
