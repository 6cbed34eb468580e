//! One request to a model, from its first piece to a whole reply.

use std::sync::{Arc, Mutex};

use futures::StreamExt;
use genai::adapter::AdapterKind;
use genai::chat::{ChatStreamEvent, ContentPart, StopReason, StreamEnd};

use super::overheard::Overheard;
use super::{Fault, Line, Request};
use crate::memory::{Call, Reply, Thought};
use crate::{Failure, locked};

/// Reasons for stopping that say the model slipped, which it may not do again.
const FAULTY: [&str; 3] = ["error", "MALFORMED_FUNCTION_CALL", "UNEXPECTED_TOOL_CALL"];

pub enum Piece<'a> {
    Text(&'a str),
    Thought(&'a str),
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Whole,
    Length,
    Declined,
}

pub struct Answered {
    pub reply: Reply,
    pub end: End,
    /// Of the request and the reply together.
    pub tokens: Option<usize>,
}

impl Line {
    pub async fn stream(
        &self,
        request: &Request<'_>,
        mut show: impl FnMut(Piece<'_>),
    ) -> Result<Answered, Fault> {
        let overheard = Arc::new(Mutex::new(Overheard::default()));
        let noted = overheard.clone();
        let options = self
            .options(request.effort)
            .with_raw_frame_fn(move |_, frame| locked(&noted).hear(frame.data));
        let fault = |error: genai::Error| Fault::of(&error, &self.model.name);
        let started =
            self.client.exec_chat_stream(self.target(), self.chat(request), Some(&options));
        let mut events = started.await.map_err(fault)?.stream;

        while let Some(event) = events.next().await {
            match event {
                Ok(ChatStreamEvent::Chunk(it)) if !it.content.is_empty() => {
                    show(Piece::Text(&it.content))
                }
                Ok(ChatStreamEvent::ReasoningChunk(it)) => show(Piece::Thought(&it.content)),
                Ok(ChatStreamEvent::End(end)) => {
                    let overheard = locked(&overheard);
                    if !overheard.refusal.is_empty() {
                        show(Piece::Text(&overheard.refusal));
                    }
                    return self.answered(end, &overheard);
                }
                Ok(_) => show(Piece::Other),
                Err(_) if locked(&overheard).blocked => {
                    return Ok(Answered {
                        reply: Reply::default(),
                        end: End::Declined,
                        tokens: None,
                    });
                }
                Err(error) => return Err(fault(error)),
            }
        }
        Err(cut())
    }

    fn answered(&self, stream: StreamEnd, overheard: &Overheard) -> Result<Answered, Fault> {
        // For these the library makes up an end when the connection closes.
        let has_own_end = match self.adapter() {
            AdapterKind::Gemini | AdapterKind::OpenAIResp => false,
            AdapterKind::Ollama => stream.captured_usage.is_some(),
            _ => true,
        };
        let end = match stream.captured_stop_reason {
            None if !has_own_end => {
                let told = overheard.error.as_ref();
                return Err(told.map_or_else(cut, |it| Fault::in_stream(it, &self.model.name)));
            }
            _ if !overheard.refusal.is_empty() => End::Declined,
            Some(StopReason::MaxTokens(_)) => End::Length,
            Some(StopReason::ContentFilter(_)) => End::Declined,
            Some(StopReason::Other(cause)) if FAULTY.contains(&&*cause) => {
                return Err(Failure::Unavailable { cause }.into());
            }
            _ => End::Whole,
        };

        let mut reply = Reply { by: self.model.name.clone(), ..Reply::default() };
        for part in stream.captured_content.into_iter().flat_map(|it| it.into_parts()) {
            match part {
                ContentPart::Text(text) => reply.text += &text,
                ContentPart::ReasoningContent(text) => reply.thoughts.push(Thought::Text(text)),
                ContentPart::ThoughtSignature(it) => reply.thoughts.push(Thought::Signature(it)),
                ContentPart::Custom(it) => reply.thoughts.push(Thought::Opaque(it.data)),
                // The calls of a reply that was cut short may be too.
                ContentPart::ToolCall(call) if end == End::Whole => reply.calls.push(Call {
                    id: call.call_id,
                    name: call.fn_name,
                    arguments: call.fn_arguments,
                    signatures: call.thought_signatures,
                    ..Call::default()
                }),
                _ => {}
            }
        }
        if self.adapter() == AdapterKind::OpenAI && end == End::Whole {
            reply.calls = overheard.calls();
        }
        if overheard.reasoning_content && !reply.calls.is_empty() {
            reply.thoughts.extend(stream.captured_reasoning_content.map(Thought::Text));
        }
        let tokens = stream.captured_usage.and_then(|it| {
            let read = it.prompt_tokens.filter(|tokens| *tokens > 0)?;
            usize::try_from(read.saturating_add(it.completion_tokens.unwrap_or(0))).ok()
        });
        Ok(Answered { reply, end, tokens })
    }
}

fn cut() -> Fault {
    Failure::Cut { cause: "the stream ended before the reply did".to_owned() }.into()
}
