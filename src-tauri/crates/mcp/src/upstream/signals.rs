//! What a server announces by itself, kept in channels that outlast each connection to it.

use serde_json::Value;
use tokio::sync::{broadcast, watch};

/// How far a shim may fall behind before it misses notifications.
const NOTIFICATION_CAPACITY: usize = 256;

pub struct ServerSignals {
    /// The notifications that concern no request, such as log messages.
    pub notifications: broadcast::Sender<Value>,
    /// How often the server has said that its tools have changed.
    pub tool_changes: watch::Sender<u64>,
    /// Whether the server has sent something that isn't MCP, or has flooded.
    pub has_sent_junk: watch::Sender<bool>,
}

impl Default for ServerSignals {
    fn default() -> Self {
        Self {
            notifications: broadcast::Sender::new(NOTIFICATION_CAPACITY),
            tool_changes: watch::Sender::default(),
            has_sent_junk: watch::Sender::default(),
        }
    }
}

impl ServerSignals {
    pub fn announce(&self, notification: Value) {
        if notification["method"] == "notifications/tools/list_changed" {
            self.tool_changes.send_modify(|count| *count += 1);
        } else {
            // Sending fails only when no shim listens.
            let _ = self.notifications.send(notification);
        }
    }

    pub fn note_junk(&self) {
        self.has_sent_junk.send_if_modified(|has_sent| !std::mem::replace(has_sent, true));
    }
}
