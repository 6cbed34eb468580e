//! What a chat and its agent's connection share of the gateway.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use agent_client_protocol::v1::schema::{McpServer, ToolCallUpdate};
use sightline_mcp::{
    Affinity, Gateway, GatewayChat, ServerTool, ShimCommand, ThreadContext, ThreadGateway,
    ToolScope,
};
use sightline_support::locked;
use tokio::sync::{OnceCell, mpsc};

use crate::catalogue::quirks::Quirks;
use crate::gateway::events::{EventSender, GatewayEvent};
use crate::gateway::handover::Handover;
use crate::gateway::naming::is_certainly_for;

/// One chat's MCP servers. They start with the first outside agent that is given this value, and
/// end when it is dropped. The built-in agent has its own way to the gateway.
pub struct ServerAccess {
    gateway: Arc<Gateway>,
    thread: ThreadContext,
    chat: Arc<dyn GatewayChat>,
    scope: Mutex<ToolScope>,
    served: OnceCell<ThreadGateway>,
    /// How the agent that was started last got its shims.
    handover: Mutex<Handover>,
}

impl ServerAccess {
    pub fn new(
        gateway: Arc<Gateway>,
        thread: ThreadContext,
    ) -> (Arc<Self>, mpsc::UnboundedReceiver<GatewayEvent>) {
        let (sender, events) = mpsc::unbounded_channel();
        let access = Self {
            gateway,
            thread,
            chat: Arc::new(EventSender::new(sender)),
            scope: Mutex::default(),
            served: OnceCell::new(),
            handover: Mutex::default(),
        };
        (Arc::new(access), events)
    }

    /// The chat as the gateway calls it.
    pub fn chat(&self) -> &Arc<dyn GatewayChat> {
        &self.chat
    }

    /// Whether an outside agent has been given shims.
    pub fn is_served(&self) -> bool {
        self.served.initialized()
    }

    pub fn set_affinity(&self, affinity: Option<Affinity>) {
        let mut scope = locked(&self.scope);
        scope.affinity = affinity;
        if let Some(served) = self.served.get() {
            served.set_scope(scope.clone());
        }
    }

    /// Readies the servers for a turn. Returns whether the agent's list of tools is out of date,
    /// and stays so until the agent is started again.
    pub async fn prepare_turn(&self) -> bool {
        match self.served.get() {
            Some(served) => served.prepare_turn().await,
            None => false,
        }
    }

    pub fn cancel_calls(&self) {
        if let Some(served) = self.served.get() {
            served.cancel_calls();
        }
    }

    /// Every tool behind the shims, whether it is offered or not.
    pub fn tools(&self) -> Vec<ServerTool> {
        let states = self.served.get().map(ThreadGateway::server_states).unwrap_or_default();
        states.into_iter().flat_map(|(_, state)| state).flatten().collect()
    }

    /// Returns the tool of an agent's request for permission, if the call is certain to come
    /// through the gateway.
    pub fn certain_tool(&self, request: &ToolCallUpdate, quirks: &Quirks) -> Option<ServerTool> {
        let naming = quirks.mcp.naming.as_ref()?;
        let own_servers = locked(&self.handover).own_servers.clone();
        self.tools().into_iter().find(|tool| is_certainly_for(request, tool, naming, &own_servers))
    }

    /// Starts the servers unless they run. If the gateway can't be opened, the chat is told, and
    /// its agent goes without.
    pub(crate) async fn shims(&self) -> Vec<ShimCommand> {
        let serve = || {
            let scope = locked(&self.scope).clone();
            self.gateway.serve(self.thread.clone(), self.chat.clone(), scope)
        };
        match self.served.get_or_try_init(serve).await {
            Ok(served) => {
                // The affinity may have changed meanwhile.
                served.set_scope(locked(&self.scope).clone());
                served.shims()
            }
            Err(error) => {
                self.chat.warn(error);
                Vec::new()
            }
        }
    }

    /// The chat's private folder, once an outside agent has been given shims.
    pub(crate) fn folder(&self) -> Option<PathBuf> {
        self.served.get().map(|served| served.folder().to_owned())
    }

    pub(crate) fn set_handover(&self, handover: Handover) {
        *locked(&self.handover) = handover;
    }

    /// The servers for `session/new`, `session/load` and `session/resume`.
    pub(crate) fn session_servers(&self) -> Vec<McpServer> {
        locked(&self.handover).session_servers.clone()
    }
}
