//! A thread's MCP servers, kept in step with the settings. Each starts, fails and restarts by itself.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use futures::future::join_all;
use serde_json::{Map, Value, json};
use sightline_model::Error;
use sightline_settings::{Settings, ToolLimits};
use sightline_support::{blocking, locked};
use tokio::sync::watch;

use crate::chat::{ServerListener, ThreadContext};
use crate::outcome::{CallError, CallOutcome};
use crate::own_tools::{OWN_SERVER, OwnTools};
use crate::rpc;
use crate::thread_server::ThreadServer;
use crate::tool::{ServerState, ServerTool};
use crate::upstream::{Caller, ProgressHandler, UpstreamPhase, UpstreamPool};
use crate::watchdog::ToolControl;

pub(crate) type ServerMap = BTreeMap<String, Arc<ThreadServer>>;

/// Dropping this ends the thread's local servers.
pub struct ThreadServers {
    pool: Arc<UpstreamPool>,
    settings_file: PathBuf,
    own_tools: Option<Arc<dyn OwnTools>>,
    thread: ThreadContext,
    listener: Arc<dyn ServerListener>,
    servers: watch::Sender<ServerMap>,
    limits: Mutex<ToolLimits>,
}

impl ThreadServers {
    pub(crate) async fn start(
        pool: Arc<UpstreamPool>,
        settings_file: PathBuf,
        own_tools: Option<Arc<dyn OwnTools>>,
        thread: ThreadContext,
        listener: Arc<dyn ServerListener>,
    ) -> Self {
        let servers = Self {
            pool,
            settings_file,
            own_tools,
            thread,
            listener,
            servers: watch::Sender::default(),
            limits: Mutex::default(),
        };
        servers.refresh().await;
        servers
    }

    /// Applies the current settings, and starts the servers that are down again in the
    /// background. This is called before each turn.
    pub async fn refresh(&self) {
        let file = self.settings_file.clone();
        let settings = blocking(move || Settings::load(&file)).await;
        // A slip in the file, or a save that is half done, must not end every server.
        if settings.mistakes.iter().any(hides_whole_file) {
            return self.servers.send_modify(|servers| self.add_own_server(servers));
        }
        *locked(&self.limits) = settings.limits;
        self.servers.send_modify(|servers| {
            let own_name = own_server_name(&settings.servers);
            servers.retain(|name, server| match server.upstream().settings() {
                Some(current) => settings.servers.get(name) == Some(current),
                None => *name == own_name,
            });
            for (name, wanted) in &settings.servers {
                match servers.get(name) {
                    Some(server) => server.upstream().revive(),
                    None => {
                        let folder = &self.thread.folder;
                        let upstream = self.pool.for_thread(name, wanted, folder, &self.listener);
                        let server = ThreadServer::new(upstream, self.listener.clone());
                        servers.insert(name.clone(), Arc::new(server));
                    }
                }
            }
            self.add_own_server(servers);
        });
    }

    fn add_own_server(&self, servers: &mut ServerMap) {
        let is_there = servers.values().any(|server| server.upstream().settings().is_none());
        if let Some(tools) = self.own_tools.clone().filter(|_| !is_there) {
            let name = own_server_name(servers);
            let upstream = self.pool.own(&name, tools, self.thread.clone());
            servers.insert(name, Arc::new(ThreadServer::new(upstream, self.listener.clone())));
        }
    }

    /// Waits some seconds at most for the servers that are starting for the first time.
    pub async fn settle(&self) {
        join_all(self.all().values().map(|server| server.settle())).await;
    }

    /// Returns the tools of all servers, without waiting for one that is starting.
    pub async fn tools(&self) -> Vec<ServerTool> {
        let servers = self.all();
        join_all(servers.values().map(|server| server.upstream().wait_for_fresh_tools())).await;
        servers.values().flat_map(|server| server.upstream().tools().to_vec()).collect()
    }

    /// Returns the instructions of each running server that has some, by the server's name.
    pub fn instructions(&self) -> Vec<(String, String)> {
        let read = |(name, server): (String, Arc<ThreadServer>)| {
            let UpstreamPhase::Ready(session) = server.upstream().phase() else { return None };
            let text = session.description()["instructions"].as_str()?.trim();
            (!text.is_empty()).then(|| (name, text.to_owned()))
        };
        self.all().into_iter().filter_map(read).collect()
    }

    pub fn states(&self) -> Vec<(String, ServerState)> {
        self.all().into_iter().map(|(name, server)| (name, server.state())).collect()
    }

    /// Makes one attempt at a call. A server that has stopped is started again for it.
    pub async fn call(
        &self,
        server: &str,
        tool: &str,
        arguments: Map<String, Value>,
        control: ToolControl,
    ) -> CallOutcome {
        let params = json!({ "name": tool, "arguments": arguments });
        self.request(server, "tools/call", params, control, None).await
    }

    pub(crate) async fn request(
        &self,
        server: &str,
        method: &str,
        params: Value,
        ToolControl { cancel, output }: ToolControl,
        on_progress: Option<ProgressHandler>,
    ) -> CallOutcome {
        let Some(found) = self.get(server) else {
            let message = format!("The server {server} has been removed from the settings.");
            return Err(CallError::Rejected(rpc::error(rpc::INVALID_PARAMS, message)));
        };
        // A request whose future is dropped is given up too, with any question that it has raised.
        let cancel = cancel.child_token();
        let give_up = cancel.clone().drop_guard();
        let caller = Caller { listener: self.listener.clone(), output, cancel, on_progress };
        let outcome = found.upstream().request(method, params, &caller).await;
        give_up.disarm();
        if let Err(CallError::Failed(error @ Error::ServerStopped { .. })) = &outcome {
            found.warn(error.clone());
        }
        outcome
    }

    pub(crate) fn get(&self, name: &str) -> Option<Arc<ThreadServer>> {
        self.servers.borrow().get(name).cloned()
    }

    pub(crate) fn all(&self) -> ServerMap {
        self.servers.borrow().clone()
    }

    pub(crate) fn watch(&self) -> watch::Receiver<ServerMap> {
        self.servers.subscribe()
    }

    /// Returns the limits as they were at the last refresh.
    pub(crate) fn limits(&self) -> ToolLimits {
        *locked(&self.limits)
    }
}

/// Returns the name of Sightline's own server, which gives way to a server of the user's.
fn own_server_name<T>(taken: &BTreeMap<String, T>) -> String {
    let mut name = OWN_SERVER.to_owned();
    while taken.keys().any(|taken| taken.eq_ignore_ascii_case(&name)) {
        name += "-app";
    }
    name
}

fn hides_whole_file(mistake: &Error) -> bool {
    matches!(
        mistake,
        Error::SettingsUnreadable { .. }
            | Error::SettingsNotText { .. }
            | Error::SettingsSyntax { .. }
    )
}
