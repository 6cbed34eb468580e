//! What is in a reply's raw frames, and the library doesn't pass on.

use serde_json::Value;

use crate::memory::Call;

#[derive(Default)]
pub struct Overheard {
    /// Ollama gives an error in the middle of a stream as a line of its own.
    pub error: Option<String>,
    /// Servers that send thoughts under this name want them back, and some others refuse them.
    pub reasoning_content: bool,
    /// Gemini blocked the prompt.
    pub blocked: bool,
    /// OpenAI's words when it declines.
    pub refusal: String,
    /// Those of OpenAI's chat protocol, each with its `index` and its arguments so far. The library
    /// goes by the index alone, which some compatible servers leave out or repeat.
    calls: Vec<(Value, Call, String)>,
}

impl Overheard {
    pub fn hear(&mut self, frame: &str) {
        self.reasoning_content |= frame.contains("\"reasoning_content\":");
        self.blocked |= frame.contains("\"blockReason\":");
        if frame.starts_with("{\"error\"") {
            self.error = Some(frame.to_owned());
        }
        let Ok(frame) = serde_json::from_str::<Value>(frame) else { return };
        let delta = &frame["choices"][0]["delta"];
        self.refusal += delta["refusal"].as_str().unwrap_or_default();
        for piece in delta["tool_calls"].as_array().into_iter().flatten() {
            self.add(piece);
        }
    }

    fn add(&mut self, piece: &Value) {
        let (index, function) = (&piece["index"], &piece["function"]);
        let [id, name] =
            [&piece["id"], &function["name"]].map(|it| it.as_str().unwrap_or_default());
        let continues = |(at, call, _): &(Value, Call, String)| {
            at == index
                && (name.is_empty() || call.name.is_empty() || call.id == id && !id.is_empty())
        };
        let at = self.calls.iter().rposition(continues).unwrap_or_else(|| {
            let call = Call { id: id.to_owned(), ..Call::default() };
            self.calls.push((index.clone(), call, String::new()));
            self.calls.len() - 1
        });
        let (_, call, arguments) = &mut self.calls[at];
        if !name.is_empty() {
            name.clone_into(&mut call.name);
        }
        *arguments += function["arguments"].as_str().unwrap_or_default();
    }

    pub fn calls(&self) -> Vec<Call> {
        let whole = |(_, call, text): &(Value, Call, String)| Call {
            arguments: serde_json::from_str(text).unwrap_or_else(|_| text.as_str().into()),
            ..call.clone()
        };
        self.calls.iter().map(whole).collect()
    }
}
