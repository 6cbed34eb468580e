//! A tool call, merged from the pieces in which agents report it.

use std::path::Path;
use std::time::Duration;

use agent_client_protocol::v1::schema as acp;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sightline_risk::Effect;
use ts_rs::TS;

use crate::agents::without_colours;
use crate::guard::Verdict;

/// Of longer output only the end is kept.
const MAX_OUTPUT_BYTES: usize = 64 << 10;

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
    pub(super) fn is_asking(&self) -> bool {
        matches!(self.state, ToolState::Asking | ToolState::AskingForAlways | ToolState::Stalled)
    }

    pub(super) fn is_turned_down(&self) -> bool {
        matches!(self.state, ToolState::Denied | ToolState::Blocked | ToolState::Refused)
    }

    pub(super) fn is_open(&self) -> bool {
        self.state == ToolState::Running || self.is_asking()
    }

    /// One of its arguments, if that is text.
    pub(super) fn argument(&self, name: &str) -> Option<String> {
        let input: Value = serde_json::from_str(self.input.as_ref()?).ok()?;
        input[name].as_str().map(str::to_owned)
    }

    pub(super) fn merge(&mut self, update: acp::ToolCallUpdate, root: &Path) {
        let fields = update.fields;
        // The user's "no" stands, although agents go on to report the call as failed.
        if self.is_turned_down() {
            return;
        }
        match fields.status {
            Some(_) if self.timed_out.is_some() && self.state == ToolState::Cancelled => {}
            Some(_) if self.timed_out.is_some() => self.state = ToolState::TimedOut,
            Some(acp::ToolCallStatus::Completed) => self.state = ToolState::Done,
            Some(acp::ToolCallStatus::Failed) => self.state = ToolState::Failed,
            _ => {}
        }
        // What the user is asked about must not change under their eyes.
        if self.is_asking() {
            return;
        }

        if let Some(title) = fields.title {
            self.title = title;
        }
        self.name = update.meta.as_ref().and_then(name_in).or(fields.name).or(self.name.take());
        if let Some(told) = update.meta.as_ref().and_then(|meta| meta.get("sightline")) {
            self.effect = Deserialize::deserialize(&told["effect"]).ok().or(self.effect);
            self.attempt = Deserialize::deserialize(&told["attempt"]).ok().or(self.attempt);
            self.timed_out = Deserialize::deserialize(&told["timedOut"]).ok().or(self.timed_out);
        }
        if let Some(kind) = fields.kind {
            self.kind = kind.into();
        }
        if let Some(locations) = fields.locations {
            self.paths = locations.iter().map(|it| shown(&it.path, root)).collect();
            self.paths.dedup();
            self.line = locations.first().and_then(|it| it.line);
        }
        if let Some(input) =
            fields.raw_input.filter(|it| it.as_object().is_none_or(|it| !it.is_empty()))
        {
            self.command = command_in(&input);
            self.input = Some(format!("{input:#}"));
        }
        if let Some(content) = fields.content {
            self.take_content(&content, root);
        }
        // Codex streams a command's output here.
        let delta = update.meta.as_ref().and_then(|meta| meta.get("terminal_output_delta"));
        if let Some(text) = delta.and_then(|delta| delta["data"].as_str()) {
            self.add_output(text);
        }
    }

    /// An edit's diff is kept when later content has only its result.
    fn take_content(&mut self, content: &[acp::ToolCallContent], root: &Path) {
        let mut texts = Vec::new();
        let mut diffs = Vec::new();
        for item in content {
            match item {
                acp::ToolCallContent::Diff(diff) => diffs.push(FileDiff::new(diff, root)),
                acp::ToolCallContent::Content(acp::Content {
                    content: acp::ContentBlock::Text(text),
                    ..
                }) => {
                    texts.push(unfenced(&text.text));
                }
                _ => {}
            }
        }
        if !diffs.is_empty() {
            self.diffs = diffs;
        }
        if !texts.is_empty() {
            (self.output, self.output_cut) = (String::new(), false);
            self.add_output(&texts.join("\n"));
        }
    }

    fn add_output(&mut self, text: &str) {
        self.output.push_str(&without_colours(text));
        // A plan or a question that the user is about to approve comes as text, and stays whole.
        let is_result = self.kind == ToolKind::Execute || self.state != ToolState::Running;
        if is_result && self.output.len() > MAX_OUTPUT_BYTES {
            self.output = sightline_mask::tail(&self.output, MAX_OUTPUT_BYTES).to_owned();
            self.output_cut = true;
        }
    }
}

impl From<acp::ToolKind> for ToolKind {
    fn from(kind: acp::ToolKind) -> Self {
        match kind {
            acp::ToolKind::Read => Self::Read,
            acp::ToolKind::Edit => Self::Edit,
            acp::ToolKind::Delete | acp::ToolKind::Move => Self::Remove,
            acp::ToolKind::Search => Self::Search,
            acp::ToolKind::Execute => Self::Execute,
            acp::ToolKind::Fetch => Self::Fetch,
            _ => Self::Other,
        }
    }
}

impl FileDiff {
    fn new(diff: &acp::Diff, root: &Path) -> Self {
        // Past the time limit the diff is still right, only longer than it need be.
        let lines = similar::TextDiff::configure()
            .timeout(Duration::from_millis(100))
            .diff_lines(diff.old_text.as_deref().unwrap_or_default(), diff.new_text.as_str());
        let hunks = lines.unified_diff().missing_newline_hint(false).to_string();
        let removes =
            diff.meta.as_ref().and_then(|meta| meta.get("kind")).is_some_and(|it| it == "delete");
        Self { path: shown(&diff.path, root), hunks, removes, lines_left_out: 0 }
    }
}

fn shown(path: &Path, root: &Path) -> String {
    let inside = path.strip_prefix(root).ok().filter(|inside| !inside.as_os_str().is_empty());
    inside.unwrap_or(path).display().to_string()
}

/// Agents name a tool in `_meta`, at its top or under their own name.
fn name_in(meta: &serde_json::Map<String, Value>) -> Option<String> {
    let on_server = meta.values().find_map(|own| {
        Some(format!(
            "{}/{}",
            own["mcp"]["server_name"].as_str()?,
            own["mcp"]["tool_name"].as_str()?
        ))
    });
    let mut names =
        meta.get("toolName").into_iter().chain(meta.values().map(|own| &own["toolName"]));
    on_server.or_else(|| names.find_map(Value::as_str).map(str::to_owned))
}

/// A command comes as one string, or as a list of words.
pub(super) fn command_in(input: &Value) -> Option<String> {
    match &input["command"] {
        Value::String(command) => Some(command.clone()),
        Value::Array(words) => {
            let words: Option<Vec<_>> = words.iter().map(Value::as_str).collect();
            shlex::try_join(words?).ok()
        }
        _ => None,
    }
}

/// Some agents wrap a tool's output in a Markdown code fence. Ours is shown as plain text.
fn unfenced(text: &str) -> &str {
    let inner = text.trim_end().split_once('\n').and_then(|(opening, rest)| {
        let fence = &opening[..opening.len() - opening.trim_start_matches('`').len()];
        rest.strip_suffix(fence).filter(|inner| fence.len() >= 3 && !inner.contains(fence))
    });
    inner.map_or(text, str::trim_end)
}
