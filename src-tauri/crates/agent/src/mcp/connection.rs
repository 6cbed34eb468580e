//! One running MCP server: its handshake, its tools, and calls of them.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use futures::FutureExt;
use rmcp::model::{
    CallToolRequest, CallToolRequestParams, ClientConfig, ClientRequest, Implementation,
    ProgressNotificationParam, ProgressToken,
};
use rmcp::service::{NotificationContext, PeerRequestOptions, RunningService, serve_client};
use rmcp::transport::StreamableHttpClientTransport;
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;
use rmcp::{ClientHandler, RoleClient, ServiceError};
use serde_json::{Map, Value, json};
use sightline_mask::{MASK, mask, tail};
use sightline_settings::{McpServerSettings, RemoteServer};
use sightline_support::blocking;
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::sync::{Mutex, watch};
use tokio::time::timeout;

use crate::error::describe_with_sources;
use crate::host::{AgentHost, ProgramToStart, StartedProgram};
use crate::memory::MessagePart;
use crate::model::http_client;
use crate::tools::{Tool, ToolEffect, ToolError, ToolOutput, ToolSource};
use crate::watchdog::ToolControl;

const SECONDS_TO_START: u64 = 30;
const MAX_PAGES: usize = 100;
const STDERR_BYTES: usize = 1000;
const IMAGES: [&str; 4] = ["image/png", "image/jpeg", "image/gif", "image/webp"];
/// Words that mark an error as transient. MCP itself has no such mark.
const TRANSIENT_WORDS: [&str; 15] = [
    "429",
    "502",
    "503",
    "504",
    "timeout",
    "timed out",
    "temporar",
    "transient",
    "unavailable",
    "try again",
    "rate limit",
    "too many requests",
    "econn",
    "connection re",
    "connection closed",
];

pub struct McpConnection(RunningService<RoleClient, NotificationHandler>);

/// Handles a server's notifications.
#[derive(Default)]
struct NotificationHandler {
    /// The output channels of the running calls.
    running: Mutex<HashMap<ProgressToken, watch::Sender<String>>>,
    tools_changed: AtomicBool,
}

impl ClientHandler for NotificationHandler {
    async fn on_progress(
        &self,
        update: ProgressNotificationParam,
        _: NotificationContext<RoleClient>,
    ) {
        let fraction = update.total.map(|total| format!("{}/{total}", update.progress));
        if let Some(output) = self.running.lock().await.get(&update.progress_token) {
            output.send_replace(update.message.or(fraction).unwrap_or(update.progress.to_string()));
        }
    }

    async fn on_tool_list_changed(&self, _: NotificationContext<RoleClient>) {
        self.tools_changed.store(true, Relaxed);
    }

    fn get_info(&self) -> ClientConfig {
        let mut info = ClientConfig::default();
        info.client_info = Implementation::new("sightline", env!("CARGO_PKG_VERSION"));
        info
    }
}

impl McpConnection {
    /// Starts or connects to a server, and lists its tools. An error is text for the user.
    #[tracing::instrument(name = "mcp_connect", skip_all)]
    pub async fn open(
        host: Arc<dyn AgentHost>,
        name: &str,
        server: &McpServerSettings,
        folder: &Path,
    ) -> Result<(Self, Vec<Tool>), String> {
        let silent =
            host.say("built-in-server-silent", &[("seconds", &SECONDS_TO_START.to_string())]);
        let open = async {
            let connection = Self::connect(host, server.clone(), folder).await?;
            let tools = connection.tools(name).await?;
            Ok((connection, tools))
        };
        let opened =
            timeout(Duration::from_secs(SECONDS_TO_START), open).await.map_err(|_| silent)?;
        opened.map_err(|cause: String| mask(&cause).into_owned())
    }

    async fn connect(
        host: Arc<dyn AgentHost>,
        server: McpServerSettings,
        folder: &Path,
    ) -> Result<Self, String> {
        match server {
            McpServerSettings::Remote(RemoteServer { url, .. }) => {
                let config = StreamableHttpClientTransportConfig::with_uri(&*url);
                let client = blocking(move || http_client(&url))
                    .await
                    .map_err(|error| describe_with_sources(&error))?;
                let transport = StreamableHttpClientTransport::with_client(client, config);
                serve_client(NotificationHandler::default(), transport)
                    .boxed()
                    .await
                    .map(Self)
                    .map_err(|error| describe_with_sources(&error))
            }
            McpServerSettings::Local { command, args, env } => {
                let folder = folder.to_owned();
                // A value under the server's `env` is often a token, and the server may print it.
                let secrets: Vec<_> =
                    env.values().filter(|value| value.len() >= 8).cloned().collect();
                let start = move || {
                    host.start(
                        ProgramToStart::Server { command: &command, args: &args, env: &env },
                        &folder,
                    )
                };
                let StartedProgram { input, output, errors, .. } =
                    blocking(start).await.map_err(|error| error.to_string())?;
                let errors = tokio::spawn(read_tail(errors));
                let error = match serve_client(NotificationHandler::default(), (output, input))
                    .boxed()
                    .await
                {
                    Ok(service) => return Ok(Self(service)),
                    Err(error) => describe_with_sources(&error),
                };
                let mut stderr = errors.await.unwrap_or_default();
                for secret in &secrets {
                    stderr = stderr.replace(secret, MASK);
                }
                Err(if stderr.is_empty() { error } else { stderr })
            }
        }
    }

    pub fn is_closed(&self) -> bool {
        self.0.is_transport_closed()
    }

    /// Returns whether the server has announced new tools since the last call of this method.
    pub fn take_tools_changed(&self) -> bool {
        self.0.service().tools_changed.swap(false, Relaxed)
    }

    pub async fn tools(&self, server: &str) -> Result<Vec<Tool>, String> {
        if self.0.peer_info().is_some_and(|info| info.capabilities.tools.is_none()) {
            return Ok(Vec::new());
        }
        let listed = self.0.list_all_tools_with_max_pages(MAX_PAGES).await;
        let convert = |tool: rmcp::model::Tool| {
            let hints = tool.annotations.unwrap_or_default();
            let effect = match (hints.read_only_hint, hints.destructive_hint, hints.open_world_hint)
            {
                (Some(true), _, Some(true)) => Some(ToolEffect::ReadsAnywhere),
                (Some(true), ..) => Some(ToolEffect::Reads),
                (_, Some(true), _) => Some(ToolEffect::Destroys),
                _ => None,
            };
            // OpenAI refuses a schema without a `type` and `properties`.
            let mut schema = (*tool.input_schema).clone();
            schema.entry("type").or_insert("object".into());
            schema.entry("properties").or_insert(json!({}));
            Tool {
                name: tool.name.into_owned(),
                description: mask(&tool.description.unwrap_or_default()).into_owned(),
                effect,
                repeatable: hints.read_only_hint == Some(true)
                    || hints.idempotent_hint == Some(true),
                schema: schema.into(),
                source: ToolSource::Remote(server.to_owned()),
            }
        };
        Ok(listed
            .map_err(|error| describe_with_sources(&error))?
            .items
            .into_iter()
            .map(convert)
            .collect())
    }

    pub async fn call(
        &self,
        tool: String,
        arguments: Map<String, Value>,
        control: ToolControl,
    ) -> Result<ToolOutput, ToolError> {
        let params = CallToolRequestParams::new(tool).with_arguments(arguments);
        let request = ClientRequest::CallToolRequest(CallToolRequest::new(params));
        // The lock is held until the progress token is registered, because progress may arrive
        // sooner.
        let mut running = self.0.service().running.lock().await;
        let sent = self.0.send_cancellable_request(request, PeerRequestOptions::no_options()).await;
        let mut handle = sent.map_err(classify_error)?;

        running.insert(handle.progress_token.clone(), control.output);
        drop(running);
        let reply = control.cancel.run_until_cancelled(&mut handle.rx).await;
        self.0.service().running.lock().await.remove(&handle.progress_token);
        let Some(reply) = reply else {
            // A server that can't be told has gone, and its call with it.
            let _ = handle.cancel(None).await;
            return Err("The call was ended.".to_owned().into());
        };
        let result = reply.unwrap_or(Err(ServiceError::TransportClosed)).map_err(classify_error)?;
        read_result(&json!(result))
    }
}

fn read_result(result: &Value) -> Result<ToolOutput, ToolError> {
    let mut texts = Vec::new();
    let mut images = Vec::new();
    for block in result["content"].as_array().into_iter().flatten() {
        match MessagePart::from_block(block) {
            Some(MessagePart::Text { text }) => texts.push(text),
            Some(MessagePart::File { mime, base64 }) if IMAGES.contains(&&*mime) => {
                images.push(MessagePart::File { mime, base64 });
            }
            _ if block["type"] == "text" => {}
            _ => texts.push(format!("[Content of type {} was left out.]", block["type"])),
        }
    }
    let text = match &result["structuredContent"] {
        _ if !texts.is_empty() => texts.join("\n"),
        Value::Null => "It gave no text.".to_owned(),
        structured => structured.to_string(),
    };
    if result["isError"] == true {
        return Err(ToolError { is_transient: sounds_transient(&text), text });
    }
    Ok(ToolOutput { text, images })
}

fn classify_error(error: ServiceError) -> ToolError {
    let text = describe_with_sources(&error);
    let is_transient = match &error {
        ServiceError::TransportClosed | ServiceError::TransportSend(_) => true,
        // These are the code of an internal error, and those that the SDKs use for a timeout and a
        // lost
        // connection.
        ServiceError::McpError(error) => {
            matches!(error.code.0, -32603 | -32001 | -32000) || sounds_transient(&text)
        }
        _ => false,
    };
    ToolError { text, is_transient }
}

fn sounds_transient(text: &str) -> bool {
    let text = text.to_lowercase();
    let stands_alone = |(at, found): (usize, &str)| {
        let is_digit = |c: char| c.is_ascii_digit();
        !(text[..at].ends_with(is_digit) || text[at + found.len()..].starts_with(is_digit))
    };
    TRANSIENT_WORDS.iter().any(|words| text.match_indices(words).any(stands_alone))
}

/// Reads a server's stderr until it closes, and returns its end. A server blocks when nobody reads
/// its stderr.
async fn read_tail(mut errors: impl AsyncRead + Unpin) -> String {
    let mut buffer = vec![0; 4096];
    let mut kept = Vec::new();
    while let Ok(length @ 1..) = errors.read(&mut buffer).await {
        kept.extend(&buffer[..length]);
        kept.drain(..kept.len().saturating_sub(4 * STDERR_BYTES));
    }
    tail(&String::from_utf8_lossy(&kept), STDERR_BYTES).trim().to_owned()
}
