//! Where a server comes from, and how a session with it is opened.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use sightline_exec::Spawner;
use sightline_locale::Phrase;
use sightline_model::{Error, Result};
use sightline_settings::McpServerSettings;
use sightline_support::{blocking, within};

use super::client_role::ClientRole;
use super::connection::ServerConnection;
use super::session::ServerSession;
use super::signals::ServerSignals;
use super::stdio::LocalProgram;
use super::wire::Wire;
use super::{http, own, stdio};
use crate::auth::Authenticator;
use crate::chat::{ServerListener, ThreadContext};
use crate::outcome::CallError;
use crate::own_tools::OwnTools;
use crate::secrets::ServerSecrets;
use crate::tool::ServerTool;

const SECONDS_TO_START: u32 = 30;

pub enum SourceKind {
    /// A server from the settings. `folder` is where it runs, if it is a local one.
    Configured {
        settings: McpServerSettings,
        folder: PathBuf,
    },
    Own(Arc<dyn OwnTools>, ThreadContext),
}

/// Everything that it takes to open a session with one server.
pub struct ServerSource {
    pub name: String,
    pub kind: SourceKind,
    /// The chat that has the server to itself.
    pub owner: Option<Arc<dyn ServerListener>>,
    pub spawner: Arc<Spawner>,
    pub authenticator: Arc<Authenticator>,
}

impl ServerSource {
    /// Returns the server's settings, or `None` for Sightline's own server.
    pub fn settings(&self) -> Option<&McpServerSettings> {
        match &self.kind {
            SourceKind::Configured { settings, .. } => Some(settings),
            SourceKind::Own(..) => None,
        }
    }

    /// Starts or connects to the server, and lists its tools.
    #[tracing::instrument(name = "mcp_connect", skip_all)]
    pub async fn open(
        &self,
        signals: &Arc<ServerSignals>,
    ) -> Result<(ServerSession, Vec<ServerTool>)> {
        let open = async {
            let session = self.open_session(signals).await?;
            let tools = session.list_tools(self.settings().is_none()).await?;
            Ok((session, tools))
        };
        let cause = match within(SECONDS_TO_START, Box::pin(open)).await {
            Some(Ok(opened)) => return Ok(opened),
            Some(Err(CallError::Failed(Error::ServerStopped { cause, .. }))) => cause,
            Some(Err(CallError::Failed(error))) => return Err(error),
            Some(Err(error)) => sightline_mask::mask(&error.to_string()).into_owned().into(),
            None => {
                let seconds = SECONDS_TO_START.to_string();
                Phrase::new("cause-server-silent").with("seconds", seconds).into()
            }
        };
        Err(Error::ServerFailed { server: self.name.clone(), cause })
    }

    /// Tries the handshake first, because some older servers exit or hang on any other request.
    async fn open_session(&self, signals: &Arc<ServerSignals>) -> Result<ServerSession, CallError> {
        let refusal = match ServerSession::initialize(self.connect(signals).await?).await {
            Ok(session) => return Ok(session),
            Err(refusal) => refusal,
        };
        let may_lack_handshake = match &refusal {
            CallError::Rejected(_) => true,
            // A remote server may refuse with a bare status.
            CallError::Failed(Error::ServerStopped { cause, .. }) => {
                let is_remote = matches!(self.settings(), Some(McpServerSettings::Remote(_)));
                is_remote && cause.to_string().contains("HTTP 400")
            }
            _ => false,
        };
        if !may_lack_handshake {
            return Err(refusal);
        }
        match ServerSession::discover(self.connect(signals).await?).await {
            Err(error @ CallError::Failed(Error::ServerFailed { .. })) => Err(error),
            discovered => discovered.map_err(|_| refusal),
        }
    }

    async fn connect(&self, signals: &Arc<ServerSignals>) -> Result<ServerConnection, CallError> {
        let settings = self.settings().cloned();
        let secrets = match settings {
            Some(settings) => Arc::new(blocking(move || ServerSecrets::new(&settings)).await),
            None => Arc::default(),
        };
        let wire = self.open_wire(secrets.clone()).await.map_err(CallError::Failed)?;
        let role = ClientRole::new(&self.name, self.owner.clone(), self.root().await);
        Ok(ServerConnection::new(wire, Arc::new(role), secrets, signals.clone()))
    }

    async fn open_wire(&self, secrets: Arc<ServerSecrets>) -> Result<Wire> {
        let (settings, folder) = match &self.kind {
            SourceKind::Own(tools, thread) => return Ok(own::open(tools.clone(), thread.clone())),
            SourceKind::Configured { settings, folder } => (settings, folder),
        };
        match settings {
            McpServerSettings::Local { command, args, env } => {
                let program = LocalProgram { command, args, env, folder };
                stdio::open(&self.spawner, program, secrets).await.map_err(|error| {
                    Error::ServerFailed { server: self.name.clone(), cause: error.into() }
                })
            }
            McpServerSettings::Remote(remote) => {
                let environment = self.spawner.environment().await;
                let client = self.authenticator.client(&self.name, remote, &environment).await?;
                Ok(http::open(&self.name, &remote.url, client, secrets))
            }
        }
    }

    /// Returns the folder that the server is given as its root. A shared server gets none. Nor does
    /// one whose arguments name a folder, since the reference filesystem server would take the root
    /// in place of the folders that the user has confined it to.
    async fn root(&self) -> Option<&Path> {
        let SourceKind::Configured { settings: McpServerSettings::Local { args, .. }, folder } =
            &self.kind
        else {
            return None;
        };
        let resolve = |arg: &String| match arg.strip_prefix('~') {
            Some(rest) => self.spawner.home().join(rest.trim_start_matches(['/', '\\'])),
            None => folder.join(arg),
        };
        let paths: Vec<_> = args.iter().filter(|arg| !arg.is_empty()).map(resolve).collect();
        let names_folder = blocking(move || paths.iter().any(|path| path.is_dir())).await;
        (!names_folder).then_some(folder)
    }
}
