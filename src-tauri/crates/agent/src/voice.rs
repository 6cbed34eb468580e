//! What one session says to the client, and asks of it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use agent_client_protocol::v1::ConnectionTo;
use agent_client_protocol::{Client, UntypedMessage};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{AFFINITY_METHOD, Affinity};

#[derive(PartialEq, Eq)]
pub enum Answer {
    Yes,
    No,
    /// The turn was stopped.
    None,
}

pub struct Voice {
    link: ConnectionTo<Client>,
    pub session: String,
    spoke: AtomicBool,
}

impl Voice {
    pub fn new(link: ConnectionTo<Client>, session: String) -> Self {
        Self { link, session, spoke: false.into() }
    }

    /// For a sub-agent.
    pub fn another(&self) -> Self {
        Self::new(self.link.clone(), uuid::Uuid::new_v4().to_string())
    }

    /// Whether it has given output, which the client takes as the receipt for a message.
    pub fn has_spoken(&self) -> bool {
        self.spoke.load(Relaxed)
    }

    pub fn output(&self, kind: &str, update: Value) {
        self.spoke.store(true, Relaxed);
        self.aside(kind, update);
    }

    /// An update that is no receipt.
    pub fn aside(&self, kind: &str, mut update: Value) {
        update["sessionUpdate"] = kind.into();
        self.notify("session/update", json!({ "sessionId": self.session, "update": update }));
    }

    pub fn warn(&self, title: String) {
        self.aside("notice", json!({ "severity": "warning", "title": title }));
    }

    pub fn text(&self, kind: &str, text: &str) {
        self.output(kind, json!({ "content": { "type": "text", "text": text } }));
    }

    pub fn notify(&self, method: &str, params: Value) {
        // It fails only when the client has gone.
        let _ = UntypedMessage::new(method, params).and_then(|it| self.link.send_notification(it));
    }

    pub async fn ask(&self, call: Value) -> Answer {
        let options = json!([
            { "optionId": "yes", "name": "Allow", "kind": "allow_once" },
            { "optionId": "no", "name": "Deny", "kind": "reject_once" },
        ]);
        let params = json!({ "sessionId": self.session, "toolCall": call, "options": options });
        let reply = self.request("session/request_permission", params).await;
        match reply["outcome"]["optionId"].as_str() {
            Some("yes") => Answer::Yes,
            Some(_) => Answer::No,
            None => Answer::None,
        }
    }

    pub async fn affinity(&self) -> Option<Affinity> {
        let reply = self.request(AFFINITY_METHOD, json!({ "sessionId": self.session })).await;
        Affinity::deserialize(reply).ok()
    }

    /// Null if the client has gone.
    async fn request(&self, method: &str, params: Value) -> Value {
        let Ok(request) = UntypedMessage::new(method, params) else { return Value::Null };
        self.link.send_request(request).block_task().await.unwrap_or_default()
    }
}
