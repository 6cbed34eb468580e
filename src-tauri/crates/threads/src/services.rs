//! What a thread uses outside itself.

use std::sync::{Arc, Weak};

use sightline_acp::{AgentLog, Launcher, Roster};
use sightline_model::ThreadId;
use sightline_store::Store;
use sightline_undo::History;
use tokio::sync::Mutex;

use crate::agent::connection::AgentConnector;
use crate::observer::ThreadObserver;
use crate::sandbox::keeper::SandboxKeeper;
use crate::subagent::event::SubagentEvent;

/// What the host provides for all threads.
#[derive(Clone)]
pub struct Services {
    pub store: Store,
    pub launcher: Arc<Launcher>,
    pub roster: Arc<Roster>,
    pub history: Arc<History>,
    pub observer: Arc<dyn ThreadObserver>,
}

/// What the parts of one thread share.
pub(crate) struct ThreadServices {
    pub store: Store,
    pub launcher: Arc<Launcher>,
    pub roster: Arc<Roster>,
    pub history: Arc<History>,
    pub observer: Arc<dyn ThreadObserver>,
    pub connector: Arc<dyn AgentConnector>,
    pub other_threads: Weak<dyn OtherThreads>,
    /// A process holds this lock until it has exited, so a thread runs one process at a time.
    pub process_slot: Arc<Mutex<()>>,
    pub sandbox: Arc<SandboxKeeper>,
    /// The messages between Sightline and the thread's agents.
    pub log: AgentLog,
}

/// How a thread reaches the others. No method waits for them.
pub(crate) trait OtherThreads: Send + Sync {
    fn notify_subagent(&self, thread: &ThreadId, event: SubagentEvent);
    /// Has every open thread rate its waiting cards again.
    fn notify_rules_changed(&self);
}
