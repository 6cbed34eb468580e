//! A session's MCP servers. Each starts, fails and restarts independently of the others.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use agent_client_protocol::v1::schema::McpServer;
use futures::future::join_all;
use serde_json::{Map, Value};
use sightline_settings::{McpServerSettings, RemoteServer};
use sightline_support::locked;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::connection::McpConnection;
use crate::client::SessionClient;
use crate::host::AgentHost;
use crate::tools::{ServerState, Tool, ToolError, ToolOutput};
use crate::watchdog::ToolControl;

/// How long a turn waits for a server to start or to list its tools. A slower server joins when it
/// is ready.
const MAX_WAIT: Duration = Duration::from_secs(10);

/// Starts a server just long enough to list its tools.
pub async fn probe_server(
    host: Arc<dyn AgentHost>,
    name: &str,
    server: &McpServerSettings,
    folder: &Path,
) -> ServerState {
    McpConnection::open(host, name, server, folder).await.map(|(_, tools)| tools)
}

pub(crate) struct McpServers {
    slots: Vec<Arc<ServerSlot>>,
    /// Whether the session's first turn has waited for the servers.
    has_waited: AtomicBool,
    /// Cancelled when the client has gone.
    disconnected: CancellationToken,
}

/// One configured server, whether it is running or not.
struct ServerSlot {
    host: Arc<dyn AgentHost>,
    name: String,
    server: McpServerSettings,
    folder: PathBuf,
    /// The connection. Its lock is held while the server starts.
    connection: tokio::sync::Mutex<Option<Arc<McpConnection>>>,
    /// The server's tools. They stay listed after the server has died, and a call starts it again.
    tools: Mutex<Vec<Tool>>,
    start_error: Mutex<Option<StartError>>,
}

/// Why a server last failed to start.
struct StartError {
    cause: String,
    /// Whether the user has been told.
    is_reported: bool,
}

impl McpServers {
    pub fn start(
        host: Arc<dyn AgentHost>,
        listed: Vec<McpServer>,
        folder: PathBuf,
        disconnected: CancellationToken,
    ) -> Self {
        let slot = |listed| {
            let (name, server) = match listed {
                McpServer::Http(http) => {
                    let server = RemoteServer { url: http.url, ..RemoteServer::default() };
                    (http.name, McpServerSettings::Remote(server))
                }
                McpServer::Stdio(stdio) => {
                    let env = stdio
                        .env
                        .into_iter()
                        .map(|variable| (variable.name, variable.value))
                        .collect();
                    let command = stdio.command.to_string_lossy().into_owned();
                    (stdio.name, McpServerSettings::Local { command, args: stdio.args, env })
                }
                _ => return None,
            };
            Some(Arc::new(ServerSlot {
                host: host.clone(),
                name,
                server,
                folder: folder.clone(),
                connection: Default::default(),
                tools: Mutex::default(),
                start_error: Mutex::default(),
            }))
        };
        let slots = listed.into_iter().filter_map(slot).collect();
        let servers = Self { slots, has_waited: false.into(), disconnected };
        for slot in &servers.slots {
            servers.start_in_background(slot);
        }
        servers
    }

    fn start_in_background(&self, slot: &Arc<ServerSlot>) {
        let slot = slot.clone();
        tokio::spawn(self.disconnected.clone().run_until_cancelled_owned(async move {
            if slot.connection.try_lock().is_ok() {
                // The slot keeps the error for the next turn to report.
                let _ = slot.connect().await;
            }
        }));
    }

    /// Prepares the servers for a turn: warns of those that have failed, and starts them again.
    /// Only
    /// the first turn waits for them.
    pub async fn prepare(&self, client: &SessionClient) {
        let is_first = !self.has_waited.swap(true, Relaxed);
        if is_first {
            let settled = self.slots.iter().map(|slot| async {
                drop(slot.connection.lock().await);
                // The slot keeps the error, which is reported below.
                if locked(&slot.start_error).is_none() {
                    let _ = slot.connect().await;
                }
            });
            if timeout(MAX_WAIT, join_all(settled)).await.is_err() {
                tracing::info!("the first turn begins while an MCP server is still starting");
            }
        }
        for slot in &self.slots {
            let Some(error) = &mut *locked(&slot.start_error) else { continue };
            if !error.is_reported {
                error.is_reported = true;
                let args = [("server", &*slot.name), ("cause", &error.cause)];
                client.send_warning(slot.host.say("built-in-server-failed", &args));
            }
            if !is_first {
                self.start_in_background(slot);
            }
        }
    }

    /// Returns the tools of all servers, without waiting for one that is starting.
    pub async fn tools(&self) -> Vec<Tool> {
        let mut all = Vec::new();
        for slot in &self.slots {
            let connection = slot.connection.try_lock().ok().and_then(|current| current.clone());
            if let Some(connection) = connection
                && connection.take_tools_changed()
                && let Ok(Ok(tools)) = timeout(MAX_WAIT, connection.tools(&slot.name)).await
            {
                slot.set_state(Ok(tools));
            }
            all.extend(locked(&slot.tools).iter().cloned());
        }
        all
    }

    pub async fn call(
        &self,
        server: &str,
        tool: String,
        arguments: Map<String, Value>,
        control: ToolControl,
    ) -> Result<ToolOutput, ToolError> {
        let slot = self.slots.iter().find(|slot| slot.name == server);
        let slot = slot.ok_or(format!("There is no server named {server}."))?;
        let connection = control.cancel.run_until_cancelled(slot.connect()).await;
        let connection = connection
            .ok_or(String::new())?
            .map_err(|text| ToolError { text, is_transient: true })?;
        connection.call(tool, arguments, control).await
    }
}

impl ServerSlot {
    /// Returns the open connection, and starts the server if there is none.
    async fn connect(&self) -> Result<Arc<McpConnection>, String> {
        let mut current = self.connection.lock().await;
        if let Some(open) = current.take().filter(|connection| !connection.is_closed()) {
            return Ok(current.insert(open).clone());
        }
        let opened =
            McpConnection::open(self.host.clone(), &self.name, &self.server, &self.folder).await;
        self.set_state(opened.as_ref().map(|(_, tools)| tools.clone()).map_err(String::clone));
        Ok(current.insert(Arc::new(opened?.0)).clone())
    }

    fn set_state(&self, state: ServerState) {
        self.host.note_server(&self.name, &state);
        let mut start_error = locked(&self.start_error);
        let is_reported = start_error.take().is_some_and(|error| error.is_reported);
        match state {
            Ok(tools) => *locked(&self.tools) = tools,
            Err(cause) => *start_error = Some(StartError { cause, is_reported }),
        }
    }
}
