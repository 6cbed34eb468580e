//! Turns an agent's output into entries of a transcript.

use std::path::Path;

use agent_client_protocol::v1::schema::{CompactionStatus, SessionUpdate, ToolCallUpdate};
use serde::Deserialize;
use serde_json::{Value, json};
use sightline_acp::merge_tool_update;
use sightline_model::{Entry, Notice, PlanItem, ToolCall};

use crate::data::transcript::{StreamKind, Transcript};

/// A turn keeps this many unreadable updates, and this much of each. The agent's log has the rest.
const UNKNOWN_KEPT: usize = 20;
const UNKNOWN_BYTES: usize = 16 << 10;

/// Writes `update` into the transcript. Returns `false` for an update that isn't the model's output.
pub(crate) fn apply_update(
    transcript: &mut Transcript,
    update: SessionUpdate,
    root: &Path,
) -> bool {
    let input = match &update {
        SessionUpdate::ToolCall(call) => call.raw_input.as_ref(),
        SessionUpdate::ToolCallUpdate(change) => change.fields.raw_input.as_ref(),
        _ => None,
    };
    // Some agents give their plan as the argument of a tool call.
    let todos = input.and_then(|input| input.get("todos")).cloned();
    match update {
        SessionUpdate::AgentMessageChunk(chunk) => transcript.stream(chunk, StreamKind::Reply),
        SessionUpdate::AgentThoughtChunk(chunk) => transcript.stream(chunk, StreamKind::Thought),
        SessionUpdate::ToolCall(call) => {
            // Some agents announce a denied call late. Others use an id again for a new call.
            let continues = |known: &ToolCall| known.is_open() || known.is_rejected();
            merge_call(transcript, call.into(), root, continues);
        }
        SessionUpdate::ToolCallUpdate(change) => {
            let is_known = transcript.find_call(&change.tool_call_id.0).is_some();
            if is_known || change.fields.title.is_some() {
                merge_call(transcript, change, root, |_| true);
            }
        }
        SessionUpdate::Plan(plan) => set_plan(transcript, &json!(plan.entries)),
        update if is_compaction(&update) => transcript.push_notice(Notice::Compacted),
        _ => return false,
    }
    if let Some(todos) = todos {
        set_plan(transcript, &todos);
    }
    true
}

/// Whether the agent has replaced the earlier messages with a summary.
pub(crate) fn is_compaction(update: &SessionUpdate) -> bool {
    matches!(update, SessionUpdate::CompactionUpdate(update) if update.status == CompactionStatus::Completed)
}

/// Merges `update` into the latest call with its id, if `continues` accepts that, or else adds a call.
pub(crate) fn merge_call(
    transcript: &mut Transcript,
    update: ToolCallUpdate,
    root: &Path,
    continues: impl Fn(&ToolCall) -> bool,
) {
    let id = update.tool_call_id.to_string();
    let position = match transcript.find_call(&id) {
        Some((position, call)) if continues(call) => position,
        _ => transcript.put_call(None, ToolCall { id, ..ToolCall::default() }),
    };
    if let Some(call) = transcript.edit_call(position) {
        merge_tool_update(call, update, root);
    }
}

/// A turn's plan is one entry, which the agent keeps up to date.
fn set_plan(transcript: &mut Transcript, listed: &Value) {
    let Some(listed) = listed.as_array() else { return };
    let mut items: Vec<_> =
        listed.iter().filter_map(|item| PlanItem::deserialize(item).ok()).collect();
    // The thread's state shows the items too, and doesn't pass through the transcript's masking.
    for item in &mut items {
        item.content = sightline_mask::mask(&item.content).into_owned();
    }
    let position = transcript.plan().map(|(position, _)| position);
    if position.is_some() || !items.is_empty() {
        transcript.put(position, Entry::Plan { items });
    }
}

/// Keeps an update that this version can't read, so that the user can see it.
pub(crate) fn keep_unknown(transcript: &mut Transcript, update: &Value) {
    let kept = transcript.this_turn().filter(|(_, entry)| matches!(entry, Entry::Unknown { .. }));
    if kept.count() >= UNKNOWN_KEPT {
        return;
    }
    let kind = update["sessionUpdate"].as_str().unwrap_or_default().chars().take(100).collect();
    let mut json = format!("{update:#}");
    json.truncate(json.floor_char_boundary(UNKNOWN_BYTES));
    transcript.push(Entry::Unknown { kind, json });
}
