//! What clients are told of a process.

use serde::Serialize;
use sightline_model::{OsPath, ProcessId, ProjectId, ThreadId};
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct ProcessInfo {
    pub id: ProcessId,
    pub project: ProjectId,
    /// The command line, with its secrets masked.
    pub command: String,
    pub folder: OsPath,
    /// The chat whose agent started it, or `None` if the user did.
    pub starter: Option<ProcessStarter>,
    /// When it last started, in milliseconds since 1970.
    pub started_at: i64,
    pub ended_at: Option<i64>,
    /// The TCP ports that it or its descendants listen on, in ascending order.
    pub ports: Vec<u16>,
    pub state: ProcessState,
    /// Whether Sightline can see its output.
    pub has_log: bool,
    /// Whether it runs below an outside agent, and so ends when that agent does.
    pub ends_with_chat: bool,
    pub sandboxed: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct ProcessStarter {
    pub thread: ThreadId,
    /// The agent's name.
    pub agent: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum ProcessState {
    Running,
    Stopping,
    /// The user or an agent has stopped it through Sightline.
    Stopped,
    /// The process has ended otherwise. The status of an agent's child may not be known.
    Exited {
        status: Option<i32>,
    },
}

impl ProcessState {
    pub fn has_ended(self) -> bool {
        matches!(self, Self::Stopped | Self::Exited { .. })
    }
}

/// The part of a log after some offset.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct ProcessOutput {
    /// Text whose only controls are LF, tab, a CR that starts the line over, and colour sequences.
    pub text: String,
    /// The offset to ask for next.
    pub end: u64,
    /// Whether the text is all of the log, because it doesn't follow on the offset.
    pub replaces: bool,
    /// Whether output before the text was dropped.
    pub is_cut: bool,
}
