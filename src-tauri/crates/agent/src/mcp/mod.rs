//! A session's MCP servers. Each starts, fails and starts again by itself.

pub(crate) use sightline_settings::Server;
mod connection;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use agent_client_protocol::v1::schema::McpServer;
use connection::Connection;
use futures::future::join_all;
use serde_json::{Map, Value};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use crate::tools::{Mishap, Outcome};
use crate::voice::Voice;
use crate::watchdog::Leash;
use crate::{Host, Tool, locked};

/// For how long the first message waits for a server. A slower one joins when it is ready.
const PATIENCE: Duration = Duration::from_secs(10);

/// Its tools, or why it has none.
pub type ServerState = Result<Vec<Tool>, String>;

/// Starts a server for a moment.
pub async fn visit_server(
    host: Arc<dyn Host>,
    name: &str,
    server: &Server,
    folder: &Path,
) -> ServerState {
    Connection::open(host, name, server, folder).await.map(|(_, tools)| tools)
}

pub(crate) struct Servers {
    slots: Vec<Arc<Slot>>,
    has_waited: AtomicBool,
    gone: CancellationToken,
}

struct Slot {
    host: Arc<dyn Host>,
    name: String,
    server: Server,
    folder: PathBuf,
    /// Held while it connects.
    connection: tokio::sync::Mutex<Option<Arc<Connection>>>,
    /// Those of a server that has died stay, and a call starts it again.
    tools: Mutex<Vec<Tool>>,
    /// Why it last failed to start, and whether the user has been told.
    problem: Mutex<Option<(String, bool)>>,
}

impl Servers {
    pub fn start(
        host: Arc<dyn Host>,
        listed: Vec<McpServer>,
        folder: PathBuf,
        gone: CancellationToken,
    ) -> Self {
        let slot = |listed| {
            let (name, server) = match listed {
                McpServer::Http(it) => (it.name, Server::Remote { url: it.url }),
                McpServer::Stdio(it) => {
                    let env = it.env.into_iter().map(|it| (it.name, it.value)).collect();
                    let command = it.command.to_string_lossy().into_owned();
                    (it.name, Server::Local { command, args: it.args, env })
                }
                _ => return None,
            };
            let (host, folder) = (host.clone(), folder.clone());
            let (connection, tools, problem) = Default::default();
            Some(Arc::new(Slot { host, name, server, folder, connection, tools, problem }))
        };
        let slots = listed.into_iter().filter_map(slot).collect();
        let servers = Self { slots, has_waited: false.into(), gone };
        servers.slots.iter().for_each(|slot| servers.start_one(slot));
        servers
    }

    fn start_one(&self, slot: &Arc<Slot>) {
        let (slot, gone) = (slot.clone(), self.gone.clone());
        tokio::spawn(gone.run_until_cancelled_owned(async move {
            if slot.connection.try_lock().is_ok() {
                let _ = slot.connect().await;
            }
        }));
    }

    /// Before a turn: tells of those that have failed, and gives them another chance.
    pub async fn prepare(&self, voice: &Voice) {
        let is_first = !self.has_waited.swap(true, Relaxed);
        if is_first {
            let settled = self.slots.iter().map(|slot| async {
                drop(slot.connection.lock().await);
                if locked(&slot.problem).is_none() {
                    let _ = slot.connect().await;
                }
            });
            let _ = timeout(PATIENCE, join_all(settled)).await;
        }
        for slot in &self.slots {
            let Some((cause, told)) = &mut *locked(&slot.problem) else { continue };
            if !std::mem::replace(told, true) {
                let args = [("server", &*slot.name), ("cause", cause)];
                voice.warn(slot.host.say("built-in-server-failed", &args));
            }
            if !is_first {
                self.start_one(slot);
            }
        }
    }

    /// It waits for no server that is starting.
    pub async fn tools(&self) -> Vec<Tool> {
        let mut all = Vec::new();
        for slot in &self.slots {
            let connection = slot.connection.try_lock().ok().and_then(|it| it.clone());
            if let Some(connection) = connection.filter(|it| it.take_changed())
                && let Ok(Ok(tools)) = timeout(PATIENCE, connection.tools(&slot.name)).await
            {
                slot.note(Ok(tools));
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
        leash: Leash,
    ) -> Result<Outcome, Mishap> {
        let slot = self.slots.iter().find(|slot| slot.name == server);
        let slot = slot.ok_or(format!("There is no server named {server}."))?;
        let connection = leash.end.run_until_cancelled(slot.connect()).await;
        let connection =
            connection.ok_or(String::new())?.map_err(|text| Mishap { text, passing: true })?;
        connection.call(tool, arguments, leash).await
    }
}

impl Slot {
    async fn connect(&self) -> Result<Arc<Connection>, String> {
        let mut current = self.connection.lock().await;
        if let Some(open) = current.take().filter(|it| !it.is_closed()) {
            return Ok(current.insert(open).clone());
        }
        let opened =
            Connection::open(self.host.clone(), &self.name, &self.server, &self.folder).await;
        self.note(opened.as_ref().map(|(_, tools)| tools.clone()).map_err(String::clone));
        Ok(current.insert(Arc::new(opened?.0)).clone())
    }

    fn note(&self, state: ServerState) {
        self.host.note_server(&self.name, &state);
        let mut problem = locked(&self.problem);
        let told = problem.take().is_some_and(|(_, told)| told);
        match state {
            Ok(tools) => *locked(&self.tools) = tools,
            Err(cause) => *problem = Some((cause, told)),
        }
    }
}
