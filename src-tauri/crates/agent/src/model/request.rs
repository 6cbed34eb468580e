//! Turns a session's memory into a request of the `genai` crate, with each provider's needs met.

use std::collections::HashSet;

use genai::adapter::AdapterKind;
use genai::chat::{
    CacheControl, ChatMessage, ChatOptions, ChatRequest, ContentPart, CustomPart, ReasoningEffort,
    Tool, ToolCall, ToolResponse,
};
use genai::resolver::{AuthData, Endpoint};
use genai::{Headers, ModelIden, ServiceTarget};
use serde_json::json;
use sightline_settings::{Model, Provider};

use crate::memory::{MemoryMessage, MessagePart, ModelReply, Thought};
use crate::tools::ToolDefinition;

const SUMMARY_HEADING: &str = "The app has replaced the conversation so far with this summary:";
const INTERRUPTED: &str = "The app ended before this call did. It may have run, wholly or in part.";

/// A request to a model, in a form that belongs to no provider.
pub struct ModelRequest<'a> {
    pub system: &'a str,
    pub messages: &'a [MemoryMessage],
    pub tools: &'a [ToolDefinition],
    pub effort: Option<&'a str>,
}

/// Builds the parts of `genai`'s request for one model.
pub(super) struct RequestBuilder<'a> {
    model: &'a Model,
    key: Option<&'a str>,
}

impl<'a> RequestBuilder<'a> {
    pub fn new(model: &'a Model, key: Option<&'a str>) -> Self {
        Self { model, key }
    }

    pub fn model_name(&self) -> &str {
        &self.model.name
    }

    /// Returns the protocol in which the model is addressed.
    pub fn adapter(&self) -> AdapterKind {
        match self.model.provider {
            Provider::Anthropic => AdapterKind::Anthropic,
            Provider::Gemini => AdapterKind::Gemini,
            Provider::Ollama => AdapterKind::Ollama,
            // genai knows which of OpenAI's models need the Responses API.
            Provider::Openai => AdapterKind::from_model(&self.model.name)
                .ok()
                .filter(|kind| *kind == AdapterKind::OpenAIResp)
                .unwrap_or(AdapterKind::OpenAI),
            Provider::OpenaiCompatible => AdapterKind::OpenAI,
        }
    }

    /// Returns where the request goes, and how it is authenticated.
    pub fn target(&self) -> ServiceTarget {
        let address = &self.model.address;
        let adapter = self.adapter();
        let auth = match self.key {
            Some(key) => AuthData::from_single(key),
            None if adapter == AdapterKind::OpenAI => AuthData::RequestOverride {
                url: match address.split_once('?') {
                    Some((place, query)) => format!("{place}chat/completions?{query}"),
                    None => format!("{address}chat/completions"),
                },
                headers: Headers::default(),
            },
            None => AuthData::from_single(""),
        };
        let model = ModelIden::new(adapter, self.model.name.clone());
        ServiceTarget { endpoint: Endpoint::from_owned(address.clone()), auth, model }
    }

    pub fn options(&self, effort: Option<&str>) -> ChatOptions {
        let provider = self.model.provider;
        // For the other providers, capturing thoughts makes genai ask for summaries of them, which
        // not every model or account may have.
        let thoughts = matches!(provider, Provider::Anthropic | Provider::OpenaiCompatible);
        let mut options = ChatOptions::default()
            .with_capture_usage(true)
            .with_capture_content(true)
            .with_capture_tool_calls(true)
            .with_capture_reasoning_content(thoughts);
        // Given no effort, genai takes one from the end of a name such as mistral-medium. A budget
        // prevents that, and is itself left out of OpenAI's protocols.
        let is_openai = matches!(provider, Provider::Openai | Provider::OpenaiCompatible);
        options.reasoning_effort = effort
            .and_then(ReasoningEffort::from_keyword)
            .or(is_openai.then_some(ReasoningEffort::Budget(0)));
        if let Some(key) = self.key
            && provider == Provider::Ollama
        {
            options =
                options.with_extra_headers(("Authorization".to_owned(), format!("Bearer {key}")));
        }
        options
    }

    /// Returns the system prompt, the messages and the tools.
    pub fn chat(&self, request: &ModelRequest<'_>) -> ChatRequest {
        let mut messages = Vec::new();
        let mut call_ids = HashSet::new();
        // Consecutive messages of the user are joined, because some models' templates refuse two in
        // a row.
        let is_users = |message: &MemoryMessage| !matches!(message, MemoryMessage::Reply(_));
        for run in request.messages.chunk_by(|a, b| is_users(a) && is_users(b)) {
            let mut user_parts = Vec::new();
            for message in run {
                match message {
                    MemoryMessage::User { parts } => user_parts.extend_from_slice(parts),
                    MemoryMessage::Summary { text } => {
                        user_parts.push(MessagePart::text(format!("{SUMMARY_HEADING}\n{text}")))
                    }
                    MemoryMessage::Reply(reply) => {
                        self.add_reply(reply, &mut messages, &mut call_ids)
                    }
                }
            }
            if !user_parts.is_empty() {
                messages.push(self.user_message(&user_parts));
            }
        }
        // With a cache mark on the last message, the next request pays little for all of this one.
        if self.model.provider == Provider::Anthropic
            && !request.tools.is_empty()
            && let Some(last) = messages.pop()
        {
            messages.push(last.with_options(CacheControl::Ephemeral));
        }
        let tool = |definition: &ToolDefinition| {
            Tool::new(definition.name.clone())
                .with_description(&definition.description)
                .with_schema(definition.schema.clone())
        };
        let mut chat = ChatRequest::new(messages).with_system(request.system);
        chat.tools = (!request.tools.is_empty()).then(|| request.tools.iter().map(tool).collect());
        chat
    }

    fn user_message(&self, parts: &[MessagePart]) -> ChatMessage {
        let is_ollama = self.model.provider == Provider::Ollama;
        let part = |(index, part): (usize, &MessagePart)| match part {
            // For Ollama, genai joins texts with nothing between them, and silently drops a PDF.
            MessagePart::Text { text } if is_ollama && index > 0 => format!("\n\n{text}").into(),
            MessagePart::Text { text } => text.into(),
            MessagePart::File { mime, .. } if is_ollama && !mime.starts_with("image/") => {
                "\n\n(A PDF was attached, which you can't take. Tell the user so.)".into()
            }
            MessagePart::File { mime, base64 } => {
                let name = (mime == "application/pdf").then(|| "attached.pdf".to_owned());
                ContentPart::from_binary_base64(mime, base64.as_str(), name)
            }
        };
        ChatMessage::user(parts.iter().enumerate().map(part).collect::<Vec<ContentPart>>())
    }

    /// Appends a reply and the results of its calls. `ids` holds the call ids that the request has
    /// used so far.
    fn add_reply(
        &self,
        reply: &ModelReply,
        messages: &mut Vec<ChatMessage>,
        ids: &mut HashSet<String>,
    ) {
        let is_own = reply.by == self.model.name;
        let thought = |thought: &Thought| match thought.clone() {
            Thought::Text(text) => ContentPart::ReasoningContent(text),
            Thought::Signature(signature) => ContentPart::ThoughtSignature(signature),
            Thought::Opaque(data) => ContentPart::Custom(CustomPart { model_iden: None, data }),
        };
        let mut parts: Vec<_> = reply.thoughts.iter().filter(|_| is_own).map(thought).collect();
        if !reply.text.trim().is_empty() {
            parts.push(reply.text.as_str().into());
        }
        let mut results = Vec::new();
        for call in &reply.calls {
            // Gemini itself has no call ids, and genai recognises those that it made up.
            let is_usable = self.model.provider == Provider::Gemini || !ids.contains(&call.id);
            let call_id = if is_own && is_usable && !call.id.is_empty() {
                call.id.clone()
            } else {
                format!("call{:05}", ids.len())
            };
            ids.insert(call_id.clone());
            let sent = ToolCall {
                call_id,
                fn_name: call.name.clone(),
                // Providers refuse a history that holds malformed arguments.
                fn_arguments: Some(call.arguments.clone())
                    .filter(|arguments| arguments.is_object())
                    .unwrap_or(json!({})),
                thought_signatures: call.signatures.clone().filter(|_| is_own),
            };
            results.push(ToolResponse::from_tool_call(
                &sent,
                call.result.as_deref().unwrap_or(INTERRUPTED),
            ));
            parts.push(sent.into());
        }
        messages.push(ChatMessage::assistant(parts));

        // Anthropic wants all results in one message, and Ollama a message for each.
        let together = if self.model.provider == Provider::Ollama { 1 } else { usize::MAX };
        for group in results.chunks(together) {
            messages.push(ChatMessage::tool(
                group.iter().cloned().map(ContentPart::from).collect::<Vec<_>>(),
            ));
        }
        let mut images: Vec<_> = reply.calls.iter().flat_map(|call| call.images.clone()).collect();
        if !images.is_empty() {
            images.insert(0, MessagePart::text("The images that those calls gave:"));
            messages.push(self.user_message(&images));
        }
    }
}
