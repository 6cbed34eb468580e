//! Answers for Sightline's own tools as a server would, so that they take the same path as any other.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::{Value, json};
use tokio::sync::{mpsc, watch};
use tokio_util::sync::{CancellationToken, DropGuard};

use super::wire::{Wire, WireEvent};
use crate::chat::ThreadContext;
use crate::own_tools::{OWN_SERVER, OwnTools};
use crate::rpc::{self, HANDSHAKE_VERSIONS};
use crate::watchdog::ToolControl;

#[derive(Clone)]
struct OwnServer {
    tools: Arc<dyn OwnTools>,
    thread: ThreadContext,
    events: mpsc::Sender<WireEvent>,
}

pub fn open(tools: Arc<dyn OwnTools>, thread: ThreadContext) -> Wire {
    Wire::spawn(|messages, events| OwnServer { tools, thread, events }.serve(messages))
}

impl OwnServer {
    async fn serve(self, mut messages: mpsc::Receiver<Value>) {
        // Dropping an entry cancels its call. A call's task is never aborted, so that it can clean up.
        let mut calls: HashMap<Option<u64>, (CancellationToken, DropGuard)> = HashMap::new();
        while let Some(mut message) = messages.recv().await {
            let id = rpc::take(&mut message, "id");
            let params = rpc::take(&mut message, "params");
            let reply = match message["method"].as_str().unwrap_or_default() {
                "initialize" => Ok(json!({
                    "protocolVersion": HANDSHAKE_VERSIONS[0],
                    "capabilities": { "tools": {} },
                    "serverInfo": { "name": OWN_SERVER, "version": env!("CARGO_PKG_VERSION") },
                    "instructions": self.tools.instructions(&self.thread.thread),
                })),
                "tools/list" => Ok(json!({ "tools": self.tools.definitions(&self.thread.thread) })),
                "tools/call" => {
                    let cancel = CancellationToken::new();
                    calls.retain(|_, (cancel, _)| !cancel.is_cancelled());
                    calls.insert(id.as_u64(), (cancel.clone(), cancel.clone().drop_guard()));
                    tokio::spawn(self.clone().call(id, params, cancel));
                    continue;
                }
                "notifications/cancelled" => {
                    calls.remove(&params["requestId"].as_u64());
                    continue;
                }
                _ if id.is_null() => continue,
                _ => Err(rpc::method_not_found()),
            };
            self.send(rpc::response(id, reply)).await;
        }
    }

    async fn call(self, id: Value, params: Value, cancel: CancellationToken) {
        let tool = params["name"].as_str().unwrap_or_default();
        let arguments = params["arguments"].as_object().cloned().unwrap_or_default();
        let (output, mut changes) = watch::channel(String::new());
        let control = ToolControl { cancel: cancel.clone(), output };
        let report_progress = async {
            for progress in 1_u64.. {
                if changes.changed().await.is_err() {
                    break;
                }
                let token = &params["_meta"]["progressToken"];
                let text = changes.borrow_and_update().clone();
                let update =
                    json!({ "progressToken": token, "progress": progress, "message": text });
                self.send(rpc::notification("notifications/progress", update)).await;
            }
            std::future::pending().await
        };
        let result = tokio::select! {
            result = self.tools.call(&self.thread, tool, arguments, control) => result,
            never = report_progress => never,
        };
        cancel.cancel();
        let result = match result {
            Ok(text) => rpc::text_result(&text, false),
            Err(text) => rpc::text_result(&text, true),
        };
        self.send(rpc::response(id, Ok(result))).await;
    }

    async fn send(&self, message: Value) {
        // Sending fails only when the thread has gone.
        let _ = self.events.send(WireEvent::Message { message, origin: None }).await;
    }
}
