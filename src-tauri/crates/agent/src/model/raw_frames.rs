//! Collects what a reply's raw frames hold and `genai` doesn't pass on.

use serde_json::Value;

use crate::memory::ModelCall;

#[derive(Default)]
pub struct RawFrames {
    /// An error that Ollama gave in the middle of the stream, as a line of its own.
    pub error: Option<String>,
    /// Whether the server sent thoughts as `reasoning_content`. Such a server wants them back, and
    /// some others refuse them.
    pub reasoning_content: bool,
    /// Whether Gemini blocked the prompt.
    pub blocked: bool,
    /// OpenAI's words when it declines.
    pub refusal: String,
    /// The tool calls of OpenAI's chat protocol. `genai` tells them apart by their index alone,
    /// which some compatible servers leave out or repeat.
    calls: Vec<PartialCall>,
}

/// A tool call whose pieces are still arriving.
#[derive(Default)]
struct PartialCall {
    index: Value,
    id: String,
    name: String,
    arguments: String,
}

impl RawFrames {
    pub fn add_frame(&mut self, frame: &str) {
        self.reasoning_content |= frame.contains("\"reasoning_content\":");
        self.blocked |= frame.contains("\"blockReason\":");
        if frame.starts_with("{\"error\"") {
            self.error = Some(frame.to_owned());
        }
        let Ok(frame) = serde_json::from_str::<Value>(frame) else { return };
        let delta = &frame["choices"][0]["delta"];
        self.refusal += delta["refusal"].as_str().unwrap_or_default();
        for piece in delta["tool_calls"].as_array().into_iter().flatten() {
            self.add_call_piece(piece);
        }
    }

    fn add_call_piece(&mut self, piece: &Value) {
        let index = &piece["index"];
        let function = &piece["function"];
        let id = piece["id"].as_str().unwrap_or_default();
        let name = function["name"].as_str().unwrap_or_default();
        let is_continued = |call: &PartialCall| {
            call.index == *index
                && (name.is_empty() || call.name.is_empty() || call.id == id && !id.is_empty())
        };
        let position = self.calls.iter().rposition(is_continued).unwrap_or(self.calls.len());
        if position == self.calls.len() {
            self.calls.push(PartialCall {
                index: index.clone(),
                id: id.to_owned(),
                ..PartialCall::default()
            });
        }
        let call = &mut self.calls[position];
        if !name.is_empty() {
            name.clone_into(&mut call.name);
        }
        call.arguments += function["arguments"].as_str().unwrap_or_default();
    }

    /// Returns the tool calls, once the stream has ended.
    pub fn calls(&self) -> Vec<ModelCall> {
        let complete = |call: &PartialCall| ModelCall {
            id: call.id.clone(),
            name: call.name.clone(),
            arguments: serde_json::from_str(&call.arguments)
                .unwrap_or_else(|_| call.arguments.as_str().into()),
            ..ModelCall::default()
        };
        self.calls.iter().map(complete).collect()
    }
}
