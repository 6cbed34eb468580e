//! The host's one entry to MCP, which hands each thread its servers.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use futures::future::join_all;
use sightline_exec::Spawner;
use sightline_files::DataFolder;
use sightline_model::{Error, Result, ThreadId};
use sightline_settings::Settings;
use sightline_support::blocking;

use crate::affinity::ToolScope;
use crate::auth::Authenticator;
use crate::chat::{GatewayChat, ServerListener, ThreadContext};
use crate::downstream::{SocketFolders, ThreadGateway};
use crate::own_tools::{OWN_SERVER, OwnTools};
use crate::thread_servers::ThreadServers;
use crate::tool::{ServerState, ServerTool};
use crate::upstream::UpstreamPool;

pub struct Gateway {
    data: DataFolder,
    /// The host's own program, which stands beside the shim and can stand in for it.
    program: PathBuf,
    pool: Arc<UpstreamPool>,
    sockets: Arc<SocketFolders>,
    own_tools: OnceLock<Arc<dyn OwnTools>>,
}

impl Gateway {
    pub fn new(data: DataFolder, spawner: Arc<Spawner>, authenticator: Arc<Authenticator>) -> Self {
        Self {
            program: spawner.supervisor().to_owned(),
            pool: Arc::new(UpstreamPool::new(spawner, authenticator)),
            sockets: Arc::new(SocketFolders::new(data.path().join("gateway"))),
            own_tools: OnceLock::new(),
            data,
        }
    }

    /// Gives every later thread a server with these tools. Only the first call counts.
    pub fn set_own_tools(&self, tools: Arc<dyn OwnTools>) {
        let _ = self.own_tools.set(tools);
    }

    pub fn own_tools(&self, thread: &ThreadId) -> Vec<ServerTool> {
        let definitions =
            self.own_tools.get().into_iter().flat_map(|tools| tools.definitions(thread));
        definitions
            .filter_map(|definition| ServerTool::read(OWN_SERVER, true, definition))
            .collect()
    }

    /// Starts a thread's servers in the background, for an agent that runs inside the host.
    pub async fn open(
        &self,
        thread: ThreadContext,
        listener: Arc<dyn ServerListener>,
    ) -> ThreadServers {
        let own_tools = self.own_tools.get().cloned();
        ThreadServers::start(self.pool.clone(), self.data.settings(), own_tools, thread, listener)
            .await
    }

    /// Starts a thread's servers in the background, and listens for an outside agent's shims.
    pub async fn serve(
        &self,
        thread: ThreadContext,
        chat: Arc<dyn GatewayChat>,
        scope: ToolScope,
    ) -> Result<ThreadGateway> {
        let servers = self.open(thread, chat.clone()).await;
        let sockets = self.sockets.clone();
        let program = self.program.clone();
        let socket = blocking(move || sockets.bind(&program)).await;
        let socket = socket.map_err(|error| Error::GatewayFailed { cause: error.into() })?;
        Ok(ThreadGateway::new(socket, servers, chat, scope))
    }

    /// Returns each configured server's name and state. A server is started for a moment, outside
    /// any project, unless `use_cache` is set and the server is known to work.
    pub async fn server_states(&self, use_cache: bool) -> Vec<(String, ServerState)> {
        let file = self.data.settings();
        let servers = blocking(move || Settings::load(&file)).await.servers;
        let states = servers.into_iter().map(async |(name, settings)| {
            let known = self.pool.known_tools(&name, &settings).filter(|_| use_cache);
            let state = match (known, self.empty_folder().await) {
                (Some(tools), _) => Ok(tools),
                (None, Ok(folder)) => self.pool.probe(&name, settings, &folder).await,
                (None, Err(error)) => Err(error),
            };
            (name, state)
        });
        join_all(states).await
    }

    async fn empty_folder(&self) -> Result<PathBuf> {
        let data = self.data.clone();
        blocking(move || data.create_empty_folder()).await
    }
}
