//! Merges the pieces in which an agent reports a tool call.

use std::path::Path;
use std::time::Duration;

use agent_client_protocol::v1::schema as acp;
use serde::Deserialize;
use serde_json::Value;
use sightline_exec::strip_escapes;
use sightline_model::{FileDiff, ToolCall, ToolKind, ToolState};
use sightline_processes::process_started_by;

/// Only the end of a longer output is kept.
const MAX_OUTPUT_BYTES: usize = 64 << 10;

/// Applies an update to a tool call. Paths inside the project `root` are made relative to it.
pub fn merge_tool_update(call: &mut ToolCall, update: acp::ToolCallUpdate, root: &Path) {
    let fields = update.fields;
    // The user's "no" stands, although agents go on to report the call as failed.
    if call.is_rejected() {
        return;
    }
    match fields.status {
        Some(_) if call.timed_out.is_some() && call.state == ToolState::Cancelled => {}
        Some(_) if call.timed_out.is_some() => call.state = ToolState::TimedOut,
        Some(acp::ToolCallStatus::Completed) => call.state = ToolState::Done,
        Some(acp::ToolCallStatus::Failed) => call.state = ToolState::Failed,
        _ => {}
    }
    // What the user is asked about must not change under their eyes.
    if call.is_asking() {
        return;
    }

    if let Some(title) = fields.title {
        call.title = title;
    }
    call.name = update.meta.as_ref().and_then(tool_name_in).or(fields.name).or(call.name.take());
    // The built-in agent and the connection add what ACP has no fields for.
    if let Some(extension) = update.meta.as_ref().and_then(|meta| meta.get("sightline")) {
        call.effect = Deserialize::deserialize(&extension["effect"]).ok().or(call.effect);
        call.attempt = Deserialize::deserialize(&extension["attempt"]).ok().or(call.attempt);
        call.timed_out = Deserialize::deserialize(&extension["timedOut"]).ok().or(call.timed_out);
        call.process = Deserialize::deserialize(&extension["process"]).ok().or(call.process.take());
        call.can_move_to_background |= extension["movable"] == true;
    }
    if let Some(kind) = fields.kind {
        call.kind = tool_kind(kind);
    }
    if let Some(locations) = fields.locations {
        call.paths = locations.iter().map(|it| display_path(&it.path, root)).collect();
        call.paths.dedup();
        call.line = locations.first().and_then(|it| it.line);
    }
    if let Some(input) = fields.raw_input
        && input.as_object().is_none_or(|members| !members.is_empty())
    {
        call.command = command_in(&input);
        call.input = Some(format!("{input:#}"));
    }
    if let Some(content) = fields.content {
        merge_content(call, &content, root);
    }
    if let Some(text) = streamed_output(update.meta.as_ref()) {
        append_output(call, text);
    }
    if let Some(process) =
        call.name.as_ref().and_then(|name| process_started_by(name, &call.output))
    {
        call.process = Some(process);
    }
}

/// The next piece of a command's output, which Codex puts in an update's `_meta`.
pub(crate) fn streamed_output(meta: Option<&acp::Meta>) -> Option<&str> {
    meta?.get("terminal_output_delta")?["data"].as_str()
}

/// Takes a call's diffs and output from its content. An edit's diff is kept when later content has
/// only the edit's result.
fn merge_content(call: &mut ToolCall, content: &[acp::ToolCallContent], root: &Path) {
    let mut texts = Vec::new();
    let mut diffs = Vec::new();
    for item in content {
        match item {
            acp::ToolCallContent::Diff(diff) => diffs.push(file_diff(diff, root)),
            acp::ToolCallContent::Content(acp::Content {
                content: acp::ContentBlock::Text(text),
                ..
            }) => {
                texts.push(strip_code_fence(&text.text));
            }
            _ => {}
        }
    }
    if !diffs.is_empty() {
        call.diffs = diffs;
    }
    if !texts.is_empty() {
        call.output.clear();
        call.output_cut = false;
        append_output(call, &texts.join("\n"));
    }
}

fn append_output(call: &mut ToolCall, text: &str) {
    call.output.push_str(&strip_escapes(text));
    // A plan or a question that the user is about to approve comes as text, and stays whole.
    let is_result = call.kind == ToolKind::Execute || call.state != ToolState::Running;
    if is_result && call.output.len() > MAX_OUTPUT_BYTES {
        call.output = sightline_mask::tail(&call.output, MAX_OUTPUT_BYTES).to_owned();
        call.output_cut = true;
    }
}

pub fn tool_kind(kind: acp::ToolKind) -> ToolKind {
    match kind {
        acp::ToolKind::Read => ToolKind::Read,
        acp::ToolKind::Edit => ToolKind::Edit,
        acp::ToolKind::Delete | acp::ToolKind::Move => ToolKind::Remove,
        acp::ToolKind::Search => ToolKind::Search,
        acp::ToolKind::Execute => ToolKind::Execute,
        acp::ToolKind::Fetch => ToolKind::Fetch,
        _ => ToolKind::Other,
    }
}

fn file_diff(diff: &acp::Diff, root: &Path) -> FileDiff {
    // Past the time limit the diff is still right, only longer than it need be.
    let lines = similar::TextDiff::configure()
        .timeout(Duration::from_millis(100))
        .diff_lines(diff.old_text.as_deref().unwrap_or_default(), diff.new_text.as_str());
    let hunks = lines.unified_diff().missing_newline_hint(false).to_string();
    let removes =
        diff.meta.as_ref().and_then(|meta| meta.get("kind")).is_some_and(|it| it == "delete");
    FileDiff { path: display_path(&diff.path, root), hunks, removes, lines_left_out: 0 }
}

fn display_path(path: &Path, root: &Path) -> String {
    let inside = path.strip_prefix(root).ok().filter(|inside| !inside.as_os_str().is_empty());
    inside.unwrap_or(path).display().to_string()
}

/// Finds a tool's name in `_meta`, where agents put it at the top or under their own name.
pub(crate) fn tool_name_in(meta: &serde_json::Map<String, Value>) -> Option<String> {
    let on_server = meta.values().find_map(|section| {
        Some(format!(
            "{}/{}",
            section["mcp"]["server_name"].as_str()?,
            section["mcp"]["tool_name"].as_str()?
        ))
    });
    let mut names =
        meta.get("toolName").into_iter().chain(meta.values().map(|section| &section["toolName"]));
    on_server.or_else(|| names.find_map(Value::as_str).map(str::to_owned))
}

/// Finds the command line in a tool's input, where it is one string or a list of words.
pub fn command_in(input: &Value) -> Option<String> {
    match &input["command"] {
        Value::String(command) => Some(command.clone()),
        Value::Array(words) => {
            let words: Option<Vec<_>> = words.iter().map(Value::as_str).collect();
            shlex::try_join(words?).ok()
        }
        _ => None,
    }
}

/// Removes the Markdown code fence in which some agents wrap a tool's output, because Sightline
/// shows that output as plain text.
fn strip_code_fence(text: &str) -> &str {
    let inner = text.trim_end().split_once('\n').and_then(|(opening, rest)| {
        let fence = &opening[..opening.len() - opening.trim_start_matches('`').len()];
        rest.strip_suffix(fence).filter(|inner| fence.len() >= 3 && !inner.contains(fence))
    });
    inner.map_or(text, str::trim_end)
}
