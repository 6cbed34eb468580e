//! One thread's gateway: admits its agent's shims, and is what the chat holds.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use interprocess::local_socket::tokio::prelude::*;
use interprocess::local_socket::tokio::{Listener, Stream};
use sightline_support::locked;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tokio_util::task::AbortOnDropHandle;
use tracing::Instrument;

use super::link::ServedThread;
use super::session;
use super::socket::{ShimAccess, ShimCommand, ThreadSocket};
use crate::affinity::ToolScope;
use crate::chat::GatewayChat;
use crate::thread_servers::ThreadServers;
use crate::tool::ServerState;

const MAX_SHIMS: usize = 256;
const MAX_GREETING_BYTES: u64 = 256;
const TIME_TO_GREET: Duration = Duration::from_secs(10);
const ACCEPT_DELAY: Duration = Duration::from_millis(100);
/// How long an agent gets to list its tools again after it was told of a change.
const TIME_TO_LIST: Duration = Duration::from_secs(1);

/// Dropping this closes the socket, cancels the calls and ends the thread's local servers.
pub struct ThreadGateway {
    thread: Arc<ServedThread>,
    door: Arc<ShimDoor>,
    /// The servers that the agent was last given shims for.
    handed_out: Mutex<Option<BTreeSet<String>>>,
    _task: AbortOnDropHandle<()>,
}

/// Decides which server a new connection is for.
struct ShimDoor {
    access: ShimAccess,
    /// The servers' names. A shim names its server by an index, which never changes.
    names: Mutex<Vec<String>>,
}

impl ThreadGateway {
    pub(crate) fn new(
        ThreadSocket { listener, access }: ThreadSocket,
        servers: ThreadServers,
        chat: Arc<dyn GatewayChat>,
        scope: ToolScope,
    ) -> Self {
        let thread = Arc::new(ServedThread {
            servers,
            chat,
            scope: watch::Sender::new(scope),
            listed: watch::Sender::default(),
            stop: Mutex::default(),
        });
        let door = Arc::new(ShimDoor { access, names: Mutex::default() });
        let accept = accept(listener, door.clone(), thread.clone());
        let task = tokio::spawn(accept.instrument(tracing::info_span!("gateway")));
        Self { thread, door, handed_out: Mutex::default(), _task: AbortOnDropHandle::new(task) }
    }

    /// Returns a shim for each server, to give to an agent that is about to open its session.
    pub fn shims(&self) -> Vec<ShimCommand> {
        let servers: BTreeSet<_> = self.thread.servers.all().into_keys().collect();
        let shims = servers.iter().map(|name| self.door.command(name)).collect();
        *locked(&self.handed_out) = Some(servers);
        self.thread.listed.send_replace(Default::default());
        shims
    }

    /// The thread's private folder, with the socket and the file that a shim reads.
    pub fn folder(&self) -> &Path {
        self.door.access.folder()
    }

    /// Narrows or widens the tools at once, and tells the agent where its list has changed.
    pub fn set_scope(&self, scope: ToolScope) {
        if *self.thread.scope.borrow() != scope {
            self.thread.scope.send_replace(scope);
        }
    }

    /// Applies the current settings, and gives the agent a moment to list its tools again. Returns
    /// whether the agent's view is still out of date, so that only a new session can mend it.
    pub async fn prepare_turn(&self) -> bool {
        let thread = &self.thread;
        thread.servers.refresh().await;
        let names: BTreeSet<_> = thread.servers.all().into_keys().collect();
        if locked(&self.handed_out).as_ref().is_some_and(|known| !names.is_subset(known)) {
            return true;
        }
        thread.servers.settle().await;
        let mut listed = thread.listed.subscribe();
        let is_current = listed.wait_for(|listed| {
            listed.iter().all(|(server, tools)| *tools == thread.offered_tools(server))
        });
        timeout(TIME_TO_LIST, is_current).await.is_err()
    }

    /// Cancels every running call, at its server too.
    pub fn cancel_calls(&self) {
        std::mem::take(&mut *locked(&self.thread.stop)).cancel();
    }

    /// Returns each server's whole list of tools, or why it has none, without waiting.
    pub fn server_states(&self) -> Vec<(String, ServerState)> {
        self.thread.servers.states()
    }
}

impl ShimDoor {
    fn command(&self, name: &str) -> ShimCommand {
        let mut names = locked(&self.names);
        let number = names.iter().position(|known| known == name).unwrap_or(names.len());
        if number == names.len() {
            names.push(name.to_owned());
        }
        self.access.command(name, number)
    }

    async fn serve(self: Arc<Self>, stream: Stream, thread: Arc<ServedThread>) {
        let mut reader = BufReader::new(&stream);
        let mut greeting = String::new();
        let mut limited = (&mut reader).take(MAX_GREETING_BYTES);
        // A greeting that is late or cut short has no valid token.
        let _ = timeout(TIME_TO_GREET, limited.read_line(&mut greeting)).await;
        let number = self.access.admit(&greeting);
        let Some(server) = number.and_then(|number| locked(&self.names).get(number).cloned())
        else {
            return tracing::warn!("a connection without the token was refused");
        };
        session::serve(thread, server, reader, &stream).await;
    }
}

async fn accept(listener: Listener, door: Arc<ShimDoor>, thread: Arc<ServedThread>) {
    let mut shims = JoinSet::new();
    loop {
        tokio::select! {
            accepted = listener.accept(), if shims.len() < MAX_SHIMS => match accepted {
                Ok(stream) => {
                    shims.spawn(door.clone().serve(stream, thread.clone()).in_current_span());
                }
                Err(error) => {
                    tracing::warn!(%error, "a shim was not accepted");
                    sleep(ACCEPT_DELAY).await;
                }
            },
            Some(_) = shims.join_next() => {}
        }
    }
}
