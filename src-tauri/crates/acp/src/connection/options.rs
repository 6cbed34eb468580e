//! What a thread says about the agent and the session that it wants to connect to.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use sightline_model::{Choice, Offer};
use tokio::sync::Mutex;

use crate::wire::log::Log;

// RENAME: ConnectionOptions
pub struct Opening {
    /// The agent's id, or `None` for the default agent.
    pub agent: Option<String>,
    pub folder: PathBuf,
    /// The agent's id for an earlier session to go on with.
    pub session: Option<String>,
    /// Whether to open a new session if the agent fails to restore the earlier one.
    // RENAME: may_start_over
    pub may_forget: bool,
    /// The mode that the user has chosen, or `None` for one in which the agent asks for permission.
    pub mode: Option<String>,
    /// The values that the user has chosen, by the ids of their choices.
    pub chosen: BTreeMap<String, String>,
    /// The modes and choices that the agent offered last time. Some agents don't list them again
    /// when they resume.
    // RENAME: last_offered
    pub offered: (Vec<Offer>, Vec<Choice>),
    /// Set if the conversation has been in a terminal. The agent is then asked to replay it.
    // RENAME: terminal_period
    pub away: Option<Away>,
    /// The lock from which the thread's `Lease` on a process is taken.
    // RENAME: process_slot
    pub seat: Arc<Mutex<()>>,
    pub log: Log,
}

/// The time that a conversation has spent in a terminal. It helps to find a session that was begun
/// there, under an id of the agent's choosing.
// RENAME: TerminalPeriod
pub struct Away {
    /// When the conversation moved to the terminal, in milliseconds since 1970.
    pub since: i64,
    /// The ids of the sessions that belong to other threads.
    pub taken: Vec<String>,
}
