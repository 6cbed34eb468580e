//! Counts how much an agent has sent since its last prompt, so that one in a loop can't fill the
//! memory and the disk.

use std::collections::HashMap;
use std::mem::{Discriminant, discriminant};

use agent_client_protocol::v1::schema::{
    Content, ContentBlock, ContentChunk, MessageId, SessionUpdate, ToolCallContent, ToolCallId,
    ToolCallStatus, ToolCallUpdate,
};
use serde::Serialize;
use sightline_acp::AgentEvent;
use sightline_model::MAX_CALL_BYTES;

/// The limit for one reply or thought, which is some four million tokens.
const MESSAGE_MEBIBYTES: usize = 16;
const TURN_MEBIBYTES: usize = 256;
const TURN_STEPS: usize = 50_000;

#[derive(Default)]
pub(super) struct Volume {
    bytes: usize,
    steps: usize,
    /// The kind and the id of the message that is streaming.
    streaming: Option<(Discriminant<SessionUpdate>, Option<MessageId>)>,
    streamed_bytes: usize,
    /// The size of each call's largest update. Agents send a command's output again as it grows.
    calls: HashMap<ToolCallId, usize>,
}

impl Volume {
    pub fn add(&mut self, event: &AgentEvent) {
        match event {
            AgentEvent::Update(_, update) => self.add_update(update),
            AgentEvent::PermissionRequested(_, call, _) => {
                self.steps += 1;
                self.add_change(call);
            }
            AgentEvent::QuestionAsked(_) => self.steps += 1,
            _ => {}
        }
    }

    /// The limit that the agent has passed: its name in the catalogue, and its value.
    pub fn exceeded_limit(&self) -> Option<(&'static str, usize)> {
        if self.streamed_bytes > MESSAGE_MEBIBYTES << 20 {
            Some(("message", MESSAGE_MEBIBYTES))
        } else if self.bytes > TURN_MEBIBYTES << 20 {
            Some(("turn", TURN_MEBIBYTES))
        } else if self.steps > TURN_STEPS {
            Some(("steps", TURN_STEPS))
        } else {
            None
        }
    }

    fn add_update(&mut self, update: &SessionUpdate) {
        match update {
            SessionUpdate::AgentMessageChunk(chunk)
            | SessionUpdate::AgentThoughtChunk(chunk)
            | SessionUpdate::UserMessageChunk(chunk) => self.add_chunk(discriminant(update), chunk),
            SessionUpdate::ToolCall(call) => {
                // An id that is used again makes a new entry.
                self.steps += usize::from(self.calls.contains_key(&call.tool_call_id));
                let rest = json_size(&(&call.title, &call.raw_input, &call.locations));
                let size = content_size(&call.content) + rest;
                self.add_call(&call.tool_call_id, size, Some(&call.status));
            }
            SessionUpdate::ToolCallUpdate(change) => self.add_change(change),
            SessionUpdate::SessionMessageChunk(chunk) => self.bytes += json_size(&chunk.content),
            SessionUpdate::SessionMessage(_)
            | SessionUpdate::SubagentUpdate(_)
            | SessionUpdate::CompactionUpdate(_)
            | SessionUpdate::Notice(_) => {
                self.steps += 1;
                self.bytes += json_size(update);
            }
            // Each of the other updates takes the place of the one before, or isn't kept.
            _ => {}
        }
    }

    fn add_chunk(&mut self, kind: Discriminant<SessionUpdate>, chunk: &ContentChunk) {
        let ContentBlock::Text(content) = &chunk.content else {
            self.steps += 1;
            return;
        };
        let message = Some((kind, chunk.message_id.clone()));
        if self.streaming != message {
            self.streaming = message;
            self.streamed_bytes = 0;
            self.steps += 1;
        }
        self.streamed_bytes += content.text.len();
        self.bytes += content.text.len();
    }

    fn add_change(&mut self, change: &ToolCallUpdate) {
        let fields = &change.fields;
        let rest = json_size(&(&fields.title, &fields.raw_input, &fields.locations));
        let size = content_size(fields.content.as_deref().unwrap_or_default()) + rest;
        self.add_call(&change.tool_call_id, size, fields.status.as_ref());
    }

    fn add_call(&mut self, id: &ToolCallId, size: usize, status: Option<&ToolCallStatus>) {
        if !self.calls.contains_key(id) {
            self.steps += 1;
            self.streaming = None;
        }
        let largest = self.calls.entry(id.clone()).or_default();
        // A call is held whole only until it ends.
        let has_ended = matches!(status, Some(ToolCallStatus::Completed | ToolCallStatus::Failed));
        let held = size.max(*largest).min(if has_ended { MAX_CALL_BYTES } else { usize::MAX });
        self.bytes = self.bytes + held - *largest;
        *largest = held;
    }
}

/// The size of what the transcript keeps: no images, and of a file only what changes.
fn content_size(content: &[ToolCallContent]) -> usize {
    let sizes = content.iter().map(|item| match item {
        ToolCallContent::Diff(diff) => {
            changed_size(diff.old_text.as_deref().unwrap_or_default(), &diff.new_text)
        }
        ToolCallContent::Content(Content { content: ContentBlock::Text(block), .. }) => {
            block.text.len()
        }
        _ => 0,
    });
    sizes.sum()
}

/// The size of the longer text, without the start and the end that both share.
fn changed_size(old: &str, new: &str) -> usize {
    let same = |(old, new): &(u8, u8)| old == new;
    let start = old.bytes().zip(new.bytes()).take_while(same).count();
    let end = old.bytes().rev().zip(new.bytes().rev()).take_while(same).count();
    old.len().max(new.len()).saturating_sub(start + end)
}

fn json_size(value: &impl Serialize) -> usize {
    serde_json::to_vec(value).map_or(0, |json| json.len())
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    /// The number of the update that is one too many, and the limit that it passes.
    fn ends_at(update: impl Fn(usize) -> Value, most: usize) -> Option<(usize, &'static str)> {
        let mut volume = Volume::default();
        (1..=most).find_map(|n| {
            volume.add_update(&serde_json::from_value(update(n)).unwrap());
            Some((n, volume.exceeded_limit()?.0))
        })
    }

    fn chunk(kind: &str, text: &str) -> Value {
        let content = json!({ "type": "text", "text": text });
        json!({ "sessionUpdate": format!("agent_{kind}_chunk"), "content": content })
    }

    #[test]
    fn each_limit_ends_a_loop() {
        let mebibyte = "x".repeat(1 << 20);
        let kinds = ["message", "thought"];
        assert_eq!(ends_at(|_| chunk("message", &mebibyte), 99), Some((17, "message")));
        assert_eq!(ends_at(|n| chunk(kinds[n % 2], &mebibyte), 999), Some((257, "turn")));
        assert_eq!(ends_at(|n| chunk(kinds[n % 2], "x"), 99_999), Some((50_001, "steps")));
        let call = |_| json!({ "sessionUpdate": "tool_call", "toolCallId": "same", "title": "" });
        assert_eq!(ends_at(call, 99_999), Some((50_001, "steps")));
    }

    #[test]
    fn a_call_that_has_ended_counts_as_what_is_kept_of_it() {
        let content = json!({ "type": "text", "text": "x".repeat(20 << 20) });
        let call = |number: usize, status: &str| {
            json!({
                "sessionUpdate": "tool_call_update", "toolCallId": number.to_string(), "status": status,
                "content": [{ "type": "content", "content": content }],
            })
        };
        assert_eq!(ends_at(|number| call(number, "pending"), 15), Some((13, "turn")));
        assert_eq!(ends_at(|number| call(number, "completed"), 15), None);
    }

    #[test]
    fn output_that_is_sent_again_counts_once() {
        let content = json!({ "type": "text", "text": "x".repeat(1 << 20) });
        let update = json!({
            "sessionUpdate": "tool_call_update", "toolCallId": "1",
            "content": [{ "type": "content", "content": content }],
        });
        assert_eq!(ends_at(|_| update.clone(), 300), None);
    }
}
