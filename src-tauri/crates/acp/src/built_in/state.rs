//! The state that all the built-in agent's chats share.

use std::collections::BTreeMap;
use std::sync::Mutex;

use sightline_agent::ServerState;
use sightline_support::locked;
use tokio::sync::watch;

#[derive(Default)]
pub(crate) struct BuiltInState {
    /// The last known state of each MCP server, by the server's name.
    servers: Mutex<BTreeMap<String, ServerState>>,
    models_changed: watch::Sender<()>,
}

impl BuiltInState {
    pub fn server(&self, name: &str) -> Option<ServerState> {
        locked(&self.servers).get(name).cloned()
    }

    pub fn set_server(&self, name: &str, state: ServerState) {
        locked(&self.servers).insert(name.to_owned(), state);
    }

    pub fn watch_models(&self) -> watch::Receiver<()> {
        self.models_changed.subscribe()
    }

    pub fn notify_models_changed(&self) {
        self.models_changed.send_replace(());
    }
}
