//! Serves one shim's connection, on which the gateway is an MCP server to the agent.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use serde_json::Value;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;
use tracing::Instrument;

use super::link::{ServedThread, ShimLink};
use super::{notifications, requests};
use crate::lines::{JsonLine, JsonLineReader, MAX_MESSAGE_BYTES, write_lines};
use crate::rpc;

const OUTGOING_CAPACITY: usize = 256;
const MAX_OPEN_REQUESTS: usize = 256;

/// Serves a shim until it has gone. Its open requests are cancelled then, or when this is dropped.
pub async fn serve(
    thread: Arc<ServedThread>,
    server: String,
    reader: impl AsyncRead + Unpin,
    mut writer: impl AsyncWrite + Unpin,
) {
    let (outgoing, messages) = mpsc::channel(OUTGOING_CAPACITY);
    let link = Arc::new(ShimLink {
        thread,
        server,
        outgoing,
        is_initialized: CancellationToken::new(),
        subscriptions: Mutex::default(),
        log_level: Mutex::default(),
    });
    tokio::select! {
        () = read(&link, reader) => {}
        _ = write_lines(messages, &mut writer) => {}
        () = notifications::forward(&link) => {}
    }
}

async fn read(link: &Arc<ShimLink>, reader: impl AsyncRead + Unpin) {
    let mut lines = JsonLineReader::new(reader, MAX_MESSAGE_BYTES);
    // The tasks that answer the agent's requests, by each request's id.
    let mut answering: HashMap<String, AbortOnDropHandle<()>> = HashMap::new();
    while let Some(line) = lines.next().await {
        let refuse =
            |id, code, text: &str| link.send(rpc::response(id, Err(rpc::error(code, text))));
        let mut message = match line {
            JsonLine::Message(message) => message,
            JsonLine::Repaired(message) => {
                refuse(message["id"].clone(), rpc::PARSE_ERROR, "The message isn't UTF-8.").await;
                continue;
            }
            JsonLine::Junk => {
                refuse(Value::Null, rpc::PARSE_ERROR, "The line isn't a JSON object.").await;
                continue;
            }
            JsonLine::TooLong => {
                let text = format!("The message is larger than {} MiB.", MAX_MESSAGE_BYTES >> 20);
                refuse(Value::Null, rpc::PARSE_ERROR, &text).await;
                continue;
            }
        };
        let id = rpc::take(&mut message, "id");
        let params = rpc::into_object(rpc::take(&mut message, "params"));
        // The gateway sends an agent no requests, so it expects no responses.
        let Value::String(method) = rpc::take(&mut message, "method") else { continue };
        answering.retain(|_, task| !task.is_finished());
        match method.as_str() {
            "notifications/initialized" => link.is_initialized.cancel(),
            "notifications/cancelled" => drop(answering.remove(&params["requestId"].to_string())),
            _ if id.is_null() => {}
            _ if answering.len() >= MAX_OPEN_REQUESTS => {
                refuse(id, rpc::INTERNAL_ERROR, "Too many requests are open.").await;
            }
            _ => {
                let key = id.to_string();
                let link = link.clone();
                let respond = async move {
                    let reply = requests::answer(&link, &method, params).await;
                    link.send(rpc::response(id, reply)).await;
                };
                let task = tokio::spawn(respond.in_current_span());
                answering.insert(key, AbortOnDropHandle::new(task));
            }
        }
    }
}
