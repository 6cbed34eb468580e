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
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::sync::{Mutex, watch};
use tokio::time::timeout;

use super::Server;
use crate::memory::Part;
use crate::model::http_client;
use crate::tools::{Action, Mishap, Outcome};
use crate::watchdog::Leash;
use crate::{Child, Effect, Host, Program, Tool, blocking, with_causes};

const SECONDS_TO_START: u64 = 30;
const MAX_PAGES: usize = 100;
const STDERR_BYTES: usize = 1000;
const IMAGES: [&str; 4] = ["image/png", "image/jpeg", "image/gif", "image/webp"];
/// MCP has no mark for a failure that may pass, so it is known by its words.
const PASSING: [&str; 15] = [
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

pub struct Connection(RunningService<RoleClient, Listener>);

#[derive(Default)]
struct Listener {
    running: Mutex<HashMap<ProgressToken, watch::Sender<String>>>,
    changed: AtomicBool,
}

impl ClientHandler for Listener {
    async fn on_progress(
        &self,
        told: ProgressNotificationParam,
        _: NotificationContext<RoleClient>,
    ) {
        let share = told.total.map(|total| format!("{}/{total}", told.progress));
        if let Some(output) = self.running.lock().await.get(&told.progress_token) {
            output.send_replace(told.message.or(share).unwrap_or(told.progress.to_string()));
        }
    }

    async fn on_tool_list_changed(&self, _: NotificationContext<RoleClient>) {
        self.changed.store(true, Relaxed);
    }

    fn get_info(&self) -> ClientConfig {
        let mut info = ClientConfig::default();
        info.client_info = Implementation::new("sightline", env!("CARGO_PKG_VERSION"));
        info
    }
}

impl Connection {
    pub async fn open(
        host: Arc<dyn Host>,
        name: &str,
        server: &Server,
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

    async fn connect(host: Arc<dyn Host>, server: Server, folder: &Path) -> Result<Self, String> {
        match server {
            Server::Remote { url } => {
                let config = StreamableHttpClientTransportConfig::with_uri(&*url);
                let client =
                    blocking(move || http_client(&url)).await.map_err(|it| with_causes(&it))?;
                let transport = StreamableHttpClientTransport::with_client(client, config);
                serve_client(Listener::default(), transport)
                    .boxed()
                    .await
                    .map(Self)
                    .map_err(|it| with_causes(&it))
            }
            Server::Local { command, args, env } => {
                let (folder, values) = (folder.to_owned(), env.clone().into_values());
                let start = move || {
                    host.start(
                        Program::Server { command: &command, args: &args, env: &env },
                        &folder,
                    )
                };
                let Child { input, output, errors, .. } =
                    blocking(start).await.map_err(|it| it.to_string())?;
                let errors = tokio::spawn(end_of(errors));
                let error = match serve_client(Listener::default(), (output, input)).boxed().await {
                    Ok(service) => return Ok(Self(service)),
                    Err(error) => with_causes(&error),
                };
                let said = errors.await.unwrap_or_default();
                // What is under its `env` is often a token.
                let secret = values.filter(|value| value.len() >= 8);
                let said = secret.fold(said, |said, value| said.replace(&value, MASK));
                Err(if said.is_empty() { error } else { said })
            }
        }
    }

    pub fn is_closed(&self) -> bool {
        self.0.is_transport_closed()
    }

    /// Whether it has said that its tools changed.
    pub fn take_changed(&self) -> bool {
        self.0.service().changed.swap(false, Relaxed)
    }

    pub async fn tools(&self, server: &str) -> Result<Vec<Tool>, String> {
        if self.0.peer_info().is_some_and(|it| it.capabilities.tools.is_none()) {
            return Ok(Vec::new());
        }
        let listed = self.0.list_all_tools_with_max_pages(MAX_PAGES).await;
        let tool = |it: rmcp::model::Tool| {
            let hints = it.annotations.unwrap_or_default();
            let effect = match (hints.read_only_hint, hints.destructive_hint, hints.open_world_hint)
            {
                (Some(true), _, Some(true)) => Some(Effect::ReadsAnywhere),
                (Some(true), ..) => Some(Effect::Reads),
                (_, Some(true), _) => Some(Effect::Destroys),
                _ => None,
            };
            // OpenAI refuses a schema without these.
            let mut schema = (*it.input_schema).clone();
            schema.entry("type").or_insert("object".into());
            schema.entry("properties").or_insert(json!({}));
            Tool {
                name: it.name.into_owned(),
                description: mask(&it.description.unwrap_or_default()).into_owned(),
                effect,
                repeatable: hints.read_only_hint == Some(true)
                    || hints.idempotent_hint == Some(true),
                schema: schema.into(),
                action: Action::Remote(server.to_owned()),
            }
        };
        Ok(listed.map_err(|it| with_causes(&it))?.items.into_iter().map(tool).collect())
    }

    pub async fn call(
        &self,
        tool: String,
        arguments: Map<String, Value>,
        leash: Leash,
    ) -> Result<Outcome, Mishap> {
        let params = CallToolRequestParams::new(tool).with_arguments(arguments);
        let request = ClientRequest::CallToolRequest(CallToolRequest::new(params));
        // Held until the token is known, because progress may come sooner.
        let mut running = self.0.service().running.lock().await;
        let sent = self.0.send_cancellable_request(request, PeerRequestOptions::no_options()).await;
        let mut handle = sent.map_err(mishap)?;

        running.insert(handle.progress_token.clone(), leash.output);
        drop(running);
        let reply = leash.end.run_until_cancelled(&mut handle.rx).await;
        self.0.service().running.lock().await.remove(&handle.progress_token);
        let Some(reply) = reply else {
            let _ = handle.cancel(None).await;
            return Err("The call was ended.".to_owned().into());
        };
        outcome(&json!(reply.unwrap_or(Err(ServiceError::TransportClosed)).map_err(mishap)?))
    }
}

fn outcome(result: &Value) -> Result<Outcome, Mishap> {
    let (mut texts, mut images) = (Vec::new(), Vec::new());
    for block in result["content"].as_array().into_iter().flatten() {
        match Part::of_block(block) {
            Some(Part::Text { text }) => texts.push(text),
            Some(Part::File { mime, base64 }) if IMAGES.contains(&&*mime) => {
                images.push(Part::File { mime, base64 });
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
    match result["isError"] == true {
        true => Err(Mishap { passing: sounds_passing(&text), text }),
        false => Ok(Outcome { text, images }),
    }
}

fn mishap(error: ServiceError) -> Mishap {
    let text = with_causes(&error);
    let passing = match &error {
        ServiceError::TransportClosed | ServiceError::TransportSend(_) => true,
        // An internal error, and the codes that the SDKs use for a lost connection and a timeout.
        ServiceError::McpError(it) => {
            matches!(it.code.0, -32603 | -32001 | -32000) || sounds_passing(&text)
        }
        _ => false,
    };
    Mishap { text, passing }
}

fn sounds_passing(text: &str) -> bool {
    let text = text.to_lowercase();
    let stands_alone = |(at, found): (usize, &str)| {
        let is_digit = |c: char| c.is_ascii_digit();
        !(text[..at].ends_with(is_digit) || text[at + found.len()..].starts_with(is_digit))
    };
    PASSING.iter().any(|words| text.match_indices(words).any(stands_alone))
}

/// A server blocks when nobody reads its stderr.
async fn end_of(mut errors: impl AsyncRead + Unpin) -> String {
    let (mut buffer, mut kept) = (vec![0; 4096], Vec::new());
    while let Ok(length @ 1..) = errors.read(&mut buffer).await {
        kept.extend(&buffer[..length]);
        kept.drain(..kept.len().saturating_sub(4 * STDERR_BYTES));
    }
    tail(&String::from_utf8_lossy(&kept), STDERR_BYTES).trim().to_owned()
}
