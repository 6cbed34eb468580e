//! Brings the warnings and questions of a session's MCP servers to the client.

use std::sync::Mutex;

use async_trait::async_trait;
use serde_json::{Value, json};
use sightline_mcp::ServerListener;
use sightline_model::Error;
use sightline_support::locked;

use crate::client::SessionClient;

pub(crate) struct SessionListener {
    client: SessionClient,
    /// The warnings that wait for the next turn, or `None` while a turn runs.
    held: Mutex<Option<Vec<Error>>>,
}

impl SessionListener {
    pub fn new(client: SessionClient) -> Self {
        Self { client, held: Mutex::new(Some(Vec::new())) }
    }

    /// Awaits a turn, during which warnings are shown at once.
    pub async fn during<T>(&self, turn: impl Future<Output = T>) -> T {
        let held = locked(&self.held).take();
        for warning in held.into_iter().flatten() {
            self.warn(warning);
        }
        let output = turn.await;
        *locked(&self.held) = Some(Vec::new());
        output
    }
}

#[async_trait]
impl ServerListener for SessionListener {
    fn warn(&self, warning: Error) {
        match &mut *locked(&self.held) {
            Some(held) => held.push(warning),
            None => self.client.send_warning(warning.to_string()),
        }
    }

    async fn elicit(&self, _server: &str, params: Value) -> Value {
        self.client.elicit(params).await.unwrap_or_else(|| json!({ "action": "cancel" }))
    }
}
