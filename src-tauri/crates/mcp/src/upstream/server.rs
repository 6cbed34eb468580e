//! One server over time: it starts, stops and is started again, whoever is using it.

use std::sync::Arc;
use std::time::Duration;

use futures::future::pending;
use serde_json::Value;
use sightline_model::{Error, Result};
use sightline_settings::McpServerSettings;
use sightline_support::within;
use tokio::sync::{broadcast, watch};
use tokio::time::{sleep, timeout};
use tokio_util::task::AbortOnDropHandle;
use tracing::Instrument;

use super::client_role::Caller;
use super::session::ServerSession;
use super::signals::ServerSignals;
use super::source::ServerSource;
use super::subscriptions::{ResourceSubscription, ResourceSubscriptions};
use crate::outcome::{CallError, CallOutcome};
use crate::tool::{ServerState, ServerTool};

const SECONDS_TO_LIST: u32 = 30;
/// How long a list of tools is waited for after the server has announced a change.
const TIME_FOR_FRESH_TOOLS: Duration = Duration::from_secs(2);
/// The shortest time between two listings, however often the server announces changes.
const LISTING_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Clone, Default)]
pub enum UpstreamPhase {
    #[default]
    Starting,
    Ready(Arc<ServerSession>),
    /// The server ran, and the next request starts it again. An expired session leaves no error.
    Stopped(Option<Error>),
    /// The server didn't start.
    Failed(Error),
}

#[derive(Default)]
pub struct UpstreamState {
    pub phase: UpstreamPhase,
    /// The server's tools. They stay listed after it has stopped, since a call starts it again.
    pub tools: Arc<Vec<ServerTool>>,
    /// The count of announced changes that `tools` takes account of.
    listed_changes: u64,
    /// The start that is under way follows a sign-in or a sign-out.
    has_new_credentials: bool,
}

/// Dropping this closes the connection, and ends a local server.
pub struct Upstream {
    runner: Arc<UpstreamRunner>,
    _task: AbortOnDropHandle<()>,
}

/// The part of a server that its task shares.
struct UpstreamRunner {
    source: ServerSource,
    state: watch::Sender<UpstreamState>,
    signals: Arc<ServerSignals>,
    subscriptions: ResourceSubscriptions,
    /// Takes each new list of tools, or the reason why the server didn't start.
    on_state: Box<dyn Fn(ServerState) + Send + Sync>,
}

impl Upstream {
    /// Starts the server in the background.
    pub fn start(source: ServerSource, on_state: Box<dyn Fn(ServerState) + Send + Sync>) -> Self {
        let runner = Arc::new(UpstreamRunner {
            source,
            state: watch::Sender::default(),
            signals: Arc::default(),
            subscriptions: ResourceSubscriptions::default(),
            on_state,
        });
        let task = tokio::spawn(runner.clone().run().instrument(tracing::info_span!("mcp_server")));
        Self { runner, _task: AbortOnDropHandle::new(task) }
    }

    pub fn name(&self) -> &str {
        &self.runner.source.name
    }

    /// Returns the server's settings, or `None` for Sightline's own server.
    pub fn settings(&self) -> Option<&McpServerSettings> {
        self.runner.source.settings()
    }

    pub fn phase(&self) -> UpstreamPhase {
        self.runner.state.borrow().phase.clone()
    }

    pub fn tools(&self) -> Arc<Vec<ServerTool>> {
        self.runner.state.borrow().tools.clone()
    }

    pub fn watch(&self) -> watch::Receiver<UpstreamState> {
        self.runner.state.subscribe()
    }

    pub fn signals(&self) -> &ServerSignals {
        &self.runner.signals
    }

    pub fn subscribe(&self, uri: &str) -> ResourceSubscription {
        self.runner.subscriptions.add(uri)
    }

    /// Starts the server again in the background, if it has stopped or failed.
    pub fn revive(&self) {
        self.runner.state.send_if_modified(|state| {
            let is_down =
                matches!(state.phase, UpstreamPhase::Stopped(_) | UpstreamPhase::Failed(_));
            if is_down {
                state.phase = UpstreamPhase::Starting;
            }
            is_down
        });
    }

    /// Waits for the start that is under way, if there is one.
    pub async fn wait_until_started(&self) -> Result<()> {
        let has_ended = |state: &UpstreamState| !matches!(state.phase, UpstreamPhase::Starting);
        match self.watch().wait_for(has_ended).await.map(|state| state.phase.clone()) {
            Ok(UpstreamPhase::Failed(error)) => Err(error),
            _ => Ok(()),
        }
    }

    /// Waits for the start that a sign-in or a sign-out has caused, if one is under way.
    pub async fn wait_for_new_credentials(&self) {
        // The sender lives as long as `self`.
        let _ = self.watch().wait_for(|state| !state.has_new_credentials).await;
    }

    /// Waits briefly for the list of tools to take account of the changes announced so far.
    pub async fn wait_for_fresh_tools(&self) {
        let announced = *self.signals().tool_changes.borrow();
        let is_fresh = |state: &UpstreamState| {
            state.listed_changes >= announced || !matches!(state.phase, UpstreamPhase::Ready(_))
        };
        let _ = timeout(TIME_FOR_FRESH_TOOLS, self.watch().wait_for(is_fresh)).await;
    }

    /// Returns the open session, and starts the server if there is none.
    pub async fn session(&self) -> Result<Arc<ServerSession>> {
        let mut changes = self.watch();
        let mut has_waited = false;
        loop {
            let phase = changes.borrow_and_update().phase.clone();
            match phase {
                UpstreamPhase::Ready(session) if !session.connection().is_retired() => {
                    return Ok(session);
                }
                UpstreamPhase::Ready(_) => {}
                UpstreamPhase::Starting => has_waited = true,
                UpstreamPhase::Failed(error) | UpstreamPhase::Stopped(Some(error))
                    if has_waited =>
                {
                    return Err(error);
                }
                UpstreamPhase::Failed(_) | UpstreamPhase::Stopped(_) => {
                    self.revive();
                    has_waited = true;
                }
            }
            // The sender lives as long as `self`.
            let _ = changes.changed().await;
        }
    }

    /// Makes a request, and returns early if the caller gives it up.
    pub async fn request(&self, method: &str, params: Value, caller: &Caller) -> CallOutcome {
        let attempt = async |params| {
            let session = self.session().await.map_err(CallError::Failed)?;
            session.request(method, params, Some(caller)).await
        };
        let request = async {
            match attempt(params.clone()).await {
                Err(CallError::SessionExpired) => attempt(params).await,
                outcome => outcome,
            }
        };
        caller.cancel.run_until_cancelled(request).await.unwrap_or(Err(CallError::Cancelled))
    }
}

impl UpstreamRunner {
    async fn run(self: Arc<Self>) {
        let mut credentials = self.source.authenticator.credential_changes();
        let mut changes = self.state.subscribe();
        loop {
            let run_and_rest = async {
                self.run_once().await;
                let is_revived =
                    |state: &UpstreamState| matches!(state.phase, UpstreamPhase::Starting);
                // The sender lives as long as `self`.
                let _ = changes.wait_for(is_revived).await;
            };
            tokio::select! {
                () = run_and_rest => {}
                () = self.credentials_changed(&mut credentials) => {
                    self.state.send_modify(|state| {
                        state.phase = UpstreamPhase::Starting;
                        state.has_new_credentials = true;
                    });
                }
            }
        }
    }

    /// Waits until the user has signed in to this server, or out of it.
    async fn credentials_changed(&self, changes: &mut broadcast::Receiver<String>) {
        if matches!(self.source.settings(), Some(McpServerSettings::Remote(_))) {
            while let Ok(name) = changes.recv().await {
                if name == self.source.name {
                    return;
                }
            }
        } else {
            pending().await
        }
    }

    /// Starts the server, and follows it until it stops.
    async fn run_once(&self) {
        let listed_changes = *self.signals.tool_changes.borrow();
        let (session, tools) = match self.source.open(&self.signals).await {
            Ok(opened) => opened,
            Err(error) => {
                tracing::info!("an MCP server didn't start");
                (self.on_state)(Err(error.clone()));
                return self.state.send_modify(|state| {
                    // Any other error is a refusal, which a call wouldn't get past.
                    if !matches!(error, Error::ServerFailed { .. }) {
                        state.tools = Arc::default();
                    }
                    state.phase = UpstreamPhase::Failed(error);
                    state.has_new_credentials = false;
                });
            }
        };
        let session = Arc::new(session);
        (self.on_state)(Ok(tools.clone()));
        let phase = UpstreamPhase::Ready(session.clone());
        self.state.send_replace(UpstreamState {
            phase,
            tools: Arc::new(tools),
            listed_changes,
            has_new_credentials: false,
        });

        let follow = async {
            tokio::join!(self.follow_tools(&session), self.subscriptions.follow(&session));
            pending().await
        };
        let error = match tokio::select! {
            reason = session.connection().retired() => reason,
            never = follow => never,
        } {
            CallError::Failed(error) => Some(error),
            _ => None,
        };
        tracing::info!("an MCP server stopped");
        self.state.send_modify(|state| state.phase = UpstreamPhase::Stopped(error));
    }

    /// Lists the tools again whenever the server says that they have changed.
    async fn follow_tools(&self, session: &ServerSession) {
        let mut changes = self.signals.tool_changes.subscribe();
        loop {
            let listed = self.state.borrow().listed_changes;
            let announced = changes.wait_for(|count| *count > listed).await.map(|count| *count);
            let Ok(announced) = announced else { return };
            let is_own = self.source.settings().is_none();
            let tools = within(SECONDS_TO_LIST, session.list_tools(is_own)).await;
            let tools = tools.and_then(Result::ok);
            if let Some(tools) = &tools {
                (self.on_state)(Ok(tools.clone()));
            }
            self.state.send_modify(|state| {
                state.listed_changes = announced;
                if let Some(tools) = tools {
                    state.tools = Arc::new(tools);
                }
            });
            sleep(LISTING_INTERVAL).await;
        }
    }
}
