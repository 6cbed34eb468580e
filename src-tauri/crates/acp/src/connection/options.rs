//! What a thread says about the agent and the session that it wants to connect to.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use sightline_model::{Choice, ChoiceOption, ProjectId, ThreadId};
use tokio::sync::Mutex;

use crate::gateway::access::ServerAccess;
use crate::sandbox::order::SandboxOrder;
use crate::wire::log::AgentLog;

pub struct ConnectionOptions {
    pub thread: ThreadId,
    pub project: ProjectId,
    /// The agent's id, or `None` for the default agent.
    pub agent: Option<String>,
    pub folder: PathBuf,
    /// The agent's id for an earlier session to go on with.
    pub session: Option<String>,
    /// Whether to open a new session if the agent fails to restore the earlier one.
    pub may_start_over: bool,
    /// The mode that the user has chosen, or `None` for one in which the agent asks for permission.
    pub mode: Option<String>,
    /// The values that the user has chosen, by the ids of their choices.
    pub chosen: BTreeMap<String, String>,
    /// The modes and choices that the agent offered last time. Some agents don't list them again
    /// when they resume.
    pub last_offered: (Vec<ChoiceOption>, Vec<Choice>),
    /// Set if the conversation has been in a terminal. The agent is then asked to replay it.
    pub terminal_period: Option<TerminalPeriod>,
    /// The lock from which the thread's `Lease` on a process is taken.
    pub process_slot: Arc<Mutex<()>>,
    pub servers: Arc<ServerAccess>,
    pub sandbox: SandboxOrder,
    pub log: AgentLog,
}

/// The time that a conversation has spent in a terminal. It helps to find a session that was begun
/// there, under an id of the agent's choosing.
pub struct TerminalPeriod {
    /// When the conversation moved to the terminal, in milliseconds since 1970.
    pub since: i64,
    /// The ids of the sessions that belong to other threads.
    pub taken: Vec<String>,
}
