//! Streams one request to a model, from the first chunk to the whole reply.

use std::sync::{Arc, Mutex};

use futures::StreamExt;
use genai::adapter::AdapterKind;
use genai::chat::{ChatStreamEvent, ContentPart, StopReason, StreamEnd};
use sightline_support::locked;

use super::raw_frames::RawFrames;
use super::request::{ModelRequest, RequestBuilder};
use super::request_error::RequestError;
use crate::error::BuiltInAgentError;
use crate::memory::{ModelCall, ModelReply, Thought};

/// Stop reasons that mean the model made a slip, which it may not make again.
const TRANSIENT_STOP_REASONS: [&str; 3] =
    ["error", "MALFORMED_FUNCTION_CALL", "UNEXPECTED_TOOL_CALL"];

/// A piece of a reply that has just arrived.
pub enum ReplyChunk<'a> {
    Text(&'a str),
    Thought(&'a str),
    /// Something that isn't shown, such as part of a tool call.
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FinishReason {
    Complete,
    /// The reply reached the limit on its length.
    Length,
    Declined,
}

/// A whole reply of the model.
pub struct Completion {
    pub reply: ModelReply,
    pub finish_reason: FinishReason,
    /// The provider's count of the tokens in the request and the reply together.
    pub tokens: Option<usize>,
}

pub(super) async fn stream_reply(
    client: &genai::Client,
    builder: &RequestBuilder<'_>,
    request: &ModelRequest<'_>,
    mut on_chunk: impl FnMut(ReplyChunk<'_>),
) -> Result<Completion, RequestError> {
    let frames = Arc::new(Mutex::new(RawFrames::default()));
    let collector = frames.clone();
    let options = builder
        .options(request.effort)
        .with_raw_frame_fn(move |_, frame| locked(&collector).add_frame(frame.data));
    let classify = |error: genai::Error| RequestError::from_genai(&error, builder.model_name());
    let started = client.exec_chat_stream(builder.target(), builder.chat(request), Some(&options));
    let mut events = started.await.map_err(classify)?.stream;

    while let Some(event) = events.next().await {
        match event {
            Ok(ChatStreamEvent::Chunk(chunk)) if !chunk.content.is_empty() => {
                on_chunk(ReplyChunk::Text(&chunk.content))
            }
            Ok(ChatStreamEvent::ReasoningChunk(chunk)) => {
                on_chunk(ReplyChunk::Thought(&chunk.content))
            }
            Ok(ChatStreamEvent::End(end)) => {
                let frames = locked(&frames);
                if !frames.refusal.is_empty() {
                    on_chunk(ReplyChunk::Text(&frames.refusal));
                }
                return assemble(builder, end, &frames);
            }
            Ok(_) => on_chunk(ReplyChunk::Other),
            Err(_) if locked(&frames).blocked => {
                return Ok(Completion {
                    reply: ModelReply::default(),
                    finish_reason: FinishReason::Declined,
                    tokens: None,
                });
            }
            Err(error) => return Err(classify(error)),
        }
    }
    Err(cut_off())
}

/// Puts the reply together from what `genai` and the raw frames captured.
fn assemble(
    builder: &RequestBuilder<'_>,
    stream: StreamEnd,
    frames: &RawFrames,
) -> Result<Completion, RequestError> {
    // For some protocols, genai makes up an end when the connection closes.
    let has_own_end = match builder.adapter() {
        AdapterKind::Gemini | AdapterKind::OpenAIResp => false,
        AdapterKind::Ollama => stream.captured_usage.is_some(),
        _ => true,
    };
    let finish_reason = match stream.captured_stop_reason {
        None if !has_own_end => {
            return Err(match &frames.error {
                Some(error) => RequestError::from_stream(error, builder.model_name()),
                None => cut_off(),
            });
        }
        _ if !frames.refusal.is_empty() => FinishReason::Declined,
        Some(StopReason::MaxTokens(_)) => FinishReason::Length,
        Some(StopReason::ContentFilter(_)) => FinishReason::Declined,
        Some(StopReason::Other(cause)) if TRANSIENT_STOP_REASONS.contains(&&*cause) => {
            return Err(BuiltInAgentError::Unavailable { cause }.into());
        }
        _ => FinishReason::Complete,
    };

    let mut reply = ModelReply { by: builder.model_name().to_owned(), ..ModelReply::default() };
    for part in stream.captured_content.into_iter().flat_map(|content| content.into_parts()) {
        match part {
            ContentPart::Text(text) => reply.text += &text,
            ContentPart::ReasoningContent(text) => reply.thoughts.push(Thought::Text(text)),
            ContentPart::ThoughtSignature(signature) => {
                reply.thoughts.push(Thought::Signature(signature))
            }
            ContentPart::Custom(custom) => reply.thoughts.push(Thought::Opaque(custom.data)),
            // The calls of a reply that was cut short may be incomplete.
            ContentPart::ToolCall(call) if finish_reason == FinishReason::Complete => {
                reply.calls.push(ModelCall {
                    id: call.call_id,
                    name: call.fn_name,
                    arguments: call.fn_arguments,
                    signatures: call.thought_signatures,
                    ..ModelCall::default()
                })
            }
            _ => {}
        }
    }
    if builder.adapter() == AdapterKind::OpenAI && finish_reason == FinishReason::Complete {
        reply.calls = frames.calls();
    }
    if frames.reasoning_content && !reply.calls.is_empty() {
        reply.thoughts.extend(stream.captured_reasoning_content.map(Thought::Text));
    }
    let tokens = stream.captured_usage.and_then(|usage| {
        let prompt_tokens = usage.prompt_tokens.filter(|tokens| *tokens > 0)?;
        usize::try_from(prompt_tokens.saturating_add(usage.completion_tokens.unwrap_or(0))).ok()
    });
    Ok(Completion { reply, finish_reason, tokens })
}

fn cut_off() -> RequestError {
    BuiltInAgentError::Cut { cause: "the stream ended before the reply did".to_owned() }.into()
}
