//! From the memory to a request, in the terms of the library and with each provider's needs.

use std::collections::HashSet;

use genai::adapter::AdapterKind;
use genai::chat::{
    CacheControl, ChatMessage, ChatOptions, ChatRequest, ContentPart, CustomPart, ReasoningEffort,
    Tool, ToolCall, ToolResponse,
};
use genai::resolver::{AuthData, Endpoint};
use genai::{Headers, ModelIden, ServiceTarget};
use serde_json::json;

use super::{Line, Provider};
use crate::memory::{Message, Part, Reply, Thought};
use crate::tools::Offer;

const SUMMED_UP: &str = "The app has replaced the conversation so far with this summary:";
const INTERRUPTED: &str = "The app ended before this call did. It may have run, wholly or in part.";

pub struct Request<'a> {
    pub system: &'a str,
    pub messages: &'a [Message],
    pub tools: &'a [Offer],
    pub effort: Option<&'a str>,
}

impl Line {
    pub(super) fn adapter(&self) -> AdapterKind {
        match self.model.provider {
            Provider::Anthropic => AdapterKind::Anthropic,
            Provider::Gemini => AdapterKind::Gemini,
            Provider::Ollama => AdapterKind::Ollama,
            // The library knows which of OpenAI's models need the Responses API.
            Provider::Openai => AdapterKind::from_model(&self.model.name)
                .ok()
                .filter(|kind| *kind == AdapterKind::OpenAIResp)
                .unwrap_or(AdapterKind::OpenAI),
            Provider::OpenaiCompatible => AdapterKind::OpenAI,
        }
    }

    pub(super) fn target(&self) -> ServiceTarget {
        let (address, adapter) = (&self.model.address, self.adapter());
        let auth = match &self.endpoint.key {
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

    pub(super) fn options(&self, effort: Option<&str>) -> ChatOptions {
        let provider = self.model.provider;
        // The others then ask for summaries of thoughts, which not every model or account may have.
        let thoughts = matches!(provider, Provider::Anthropic | Provider::OpenaiCompatible);
        let mut options = ChatOptions::default()
            .with_capture_usage(true)
            .with_capture_content(true)
            .with_capture_tool_calls(true)
            .with_capture_reasoning_content(thoughts);
        // With no effort the library takes one from the end of a name, such as mistral-medium's.
        // For OpenAI's protocols it leaves a budget unsaid.
        let is_openai = matches!(provider, Provider::Openai | Provider::OpenaiCompatible);
        options.reasoning_effort = effort
            .and_then(ReasoningEffort::from_keyword)
            .or(is_openai.then_some(ReasoningEffort::Budget(0)));
        if let (Provider::Ollama, Some(key)) = (provider, &self.endpoint.key) {
            options =
                options.with_extra_headers(("Authorization".to_owned(), format!("Bearer {key}")));
        }
        options
    }

    pub(super) fn chat(&self, request: &Request<'_>) -> ChatRequest {
        let (mut messages, mut ids) = (Vec::new(), HashSet::new());
        // Some models' templates refuse two of the user's messages in a row.
        let is_users = |it: &Message| !matches!(it, Message::Reply(_));
        for run in request.messages.chunk_by(|a, b| is_users(a) && is_users(b)) {
            let mut said = Vec::new();
            for message in run {
                match message {
                    Message::User { parts } => said.extend_from_slice(parts),
                    Message::Summary { text } => {
                        said.push(Part::text(format!("{SUMMED_UP}\n{text}")))
                    }
                    Message::Reply(reply) => self.add_reply(reply, &mut messages, &mut ids),
                }
            }
            messages.extend((!said.is_empty()).then(|| self.user(&said)));
        }
        // The next request then pays little for all of this one.
        if self.model.provider == Provider::Anthropic && !request.tools.is_empty() {
            let last = messages.pop().map(|it| it.with_options(CacheControl::Ephemeral));
            messages.extend(last);
        }
        let tool = |it: &Offer| {
            Tool::new(it.name.clone())
                .with_description(&it.description)
                .with_schema(it.schema.clone())
        };
        let mut chat = ChatRequest::new(messages).with_system(request.system);
        chat.tools = (!request.tools.is_empty()).then(|| request.tools.iter().map(tool).collect());
        chat
    }

    fn user(&self, parts: &[Part]) -> ChatMessage {
        let is_ollama = self.model.provider == Provider::Ollama;
        let part = |(index, part): (usize, &Part)| match part {
            // There the library joins texts with nothing between, and drops a PDF unsaid.
            Part::Text { text } if is_ollama && index > 0 => format!("\n\n{text}").into(),
            Part::Text { text } => text.into(),
            Part::File { mime, .. } if is_ollama && !mime.starts_with("image/") => {
                "\n\n(A PDF was attached, which you can't take. Tell the user so.)".into()
            }
            Part::File { mime, base64 } => {
                let name = (mime == "application/pdf").then(|| "attached.pdf".to_owned());
                ContentPart::from_binary_base64(mime, base64.as_str(), name)
            }
        };
        ChatMessage::user(parts.iter().enumerate().map(part).collect::<Vec<ContentPart>>())
    }

    fn add_reply(&self, reply: &Reply, messages: &mut Vec<ChatMessage>, ids: &mut HashSet<String>) {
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
            // Gemini has no ids, and the library knows those that it made up.
            let fits = self.model.provider == Provider::Gemini || !ids.contains(&call.id);
            let call_id = match is_own && fits && !call.id.is_empty() {
                true => call.id.clone(),
                false => format!("call{:05}", ids.len()),
            };
            ids.insert(call_id.clone());
            let sent = ToolCall {
                call_id,
                fn_name: call.name.clone(),
                // Providers refuse a history that holds malformed arguments.
                fn_arguments: Some(call.arguments.clone())
                    .filter(|it| it.is_object())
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
            images.insert(0, Part::text("The images that those calls gave:"));
            messages.push(self.user(&images));
        }
    }
}
