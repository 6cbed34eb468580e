//! The traits behind which a chat's agent stands, and their implementation for ACP agents.

use std::sync::Arc;

use futures::FutureExt;
use futures::future::BoxFuture;
use sightline_acp::{AgentCommand, AgentEvent, Connection, ConnectionOptions, Launcher};

/// Starts agents.
pub trait AgentConnector: Send + Sync + 'static {
    /// Returns at once. Whether the agent has started is the connection's first event.
    fn connect(&self, opening: ConnectionOptions) -> Box<dyn AgentConnection>;
}

/// One running agent with one session. Dropping the connection ends the agent.
pub trait AgentConnection: Send + Sync {
    /// A command to an agent that has gone is dropped.
    fn send(&self, command: AgentCommand);

    /// Waits for the agent's next event. Dropping the future must lose none.
    fn next_event(&mut self) -> BoxFuture<'_, Option<AgentEvent>>;

    /// The earliest time at which the latest event can have come, in milliseconds since 1970.
    fn event_not_before(&self) -> i64;

    /// For how many seconds the machine has been awake since the connection was opened. All of a
    /// chat's time limits are counted on this clock.
    fn age(&self) -> u32;

    /// Whether something that the agent has started since its first prompt still runs.
    fn has_new_processes(&self) -> BoxFuture<'_, bool>;

    /// The end of what the agent wrote to stderr.
    fn stderr(&self) -> String;

    /// Ends the agent before it can run the hooks that it would run on its way out.
    fn kill(self: Box<Self>) -> BoxFuture<'static, ()>;
}

/// Starts the agents of this machine, and talks ACP to them.
pub(crate) struct AcpConnector(pub Arc<Launcher>);

impl AgentConnector for AcpConnector {
    fn connect(&self, opening: ConnectionOptions) -> Box<dyn AgentConnection> {
        Box::new(Connection::open(self.0.clone(), opening))
    }
}

impl AgentConnection for Connection {
    fn send(&self, command: AgentCommand) {
        Connection::send(self, command);
    }

    fn next_event(&mut self) -> BoxFuture<'_, Option<AgentEvent>> {
        Connection::next_event(self).boxed()
    }

    fn event_not_before(&self) -> i64 {
        Connection::event_not_before(self)
    }

    fn age(&self) -> u32 {
        Connection::age_seconds(self)
    }

    fn has_new_processes(&self) -> BoxFuture<'_, bool> {
        Connection::has_new_processes(self).boxed()
    }

    fn stderr(&self) -> String {
        Connection::stderr(self)
    }

    fn kill(self: Box<Self>) -> BoxFuture<'static, ()> {
        Connection::kill(*self).boxed()
    }
}
