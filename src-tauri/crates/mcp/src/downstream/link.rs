//! What the shims of one thread share, and what belongs to one shim's connection.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use serde_json::Value;
use sightline_support::locked;
use tokio::sync::{mpsc, watch};
use tokio_util::sync::CancellationToken;

use crate::affinity::ToolScope;
use crate::chat::GatewayChat;
use crate::thread_server::ThreadServer;
use crate::thread_servers::ThreadServers;
use crate::upstream::ResourceSubscription;

pub struct ServedThread {
    pub servers: ThreadServers,
    pub chat: Arc<dyn GatewayChat>,
    pub scope: watch::Sender<ToolScope>,
    /// The tools that the agent was last given, by their server's name.
    pub listed: watch::Sender<BTreeMap<String, Vec<Value>>>,
    /// The token of the calls that are running. Stop cancels it, and puts a new one in its place.
    pub stop: Mutex<CancellationToken>,
}

impl ServedThread {
    /// Returns the definitions of a server's tools that are within the scope.
    pub fn offered_tools(&self, server: &str) -> Vec<Value> {
        let tools = self.servers.get(server).map(|it| it.upstream().tools()).unwrap_or_default();
        let scope = self.scope.borrow();
        let offered = tools.iter().filter(|tool| tool.availability(&scope).is_active());
        offered.map(|tool| tool.definition.clone()).collect()
    }

    pub fn stop_token(&self) -> CancellationToken {
        locked(&self.stop).child_token()
    }
}

/// One shim's connection.
pub struct ShimLink {
    pub thread: Arc<ServedThread>,
    /// The name of the server that the shim stands for.
    pub server: String,
    pub outgoing: mpsc::Sender<Value>,
    /// Cancelled once the agent has finished its handshake.
    pub is_initialized: CancellationToken,
    /// The agent's subscriptions, by their URIs.
    pub subscriptions: Mutex<BTreeMap<String, ResourceSubscription>>,
    /// The least severe level of log messages that the agent has asked for.
    pub log_level: Mutex<Option<String>>,
}

impl ShimLink {
    /// Returns the server once its first start has ended or taken too long, or `None` if it has
    /// been removed from the settings.
    pub async fn settled_server(&self) -> Option<Arc<ThreadServer>> {
        let server = self.thread.servers.get(&self.server)?;
        server.settle().await;
        Some(server)
    }

    pub async fn send(&self, message: Value) {
        // Sending fails only when the shim has gone.
        let _ = self.outgoing.send(message).await;
    }
}
