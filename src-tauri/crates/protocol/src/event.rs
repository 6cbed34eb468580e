//! What the host tells its clients without being asked.

use std::collections::BTreeMap;

use serde::Serialize;
use sightline_acp::Standing;
use sightline_files::FileMatches;
use sightline_model::{ErrorInfo, OsPath, ProcessId, Project, ProjectId, ProjectPath, ThreadId};
use sightline_processes::{ProcessInfo, ProcessOutput};
use sightline_threads::Change;
use ts_rs::TS;

use crate::preferences::Preferences;
use crate::scope::CommandScope;

#[derive(Debug, Clone, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Event {
    // The host sends these events to every client.
    /// Tabs, titles, activity or warnings have changed. `workspace.get` has the new state.
    Workspace,
    /// A thread has changed. `seq` counts its changes from 1, so a client can tell a gap or a repeat.
    Thread { thread: ThreadId, seq: u32, change: Change },
    /// A terminal has printed more, and its whole output is `end` bytes long.
    Terminal { thread: ThreadId, base64: String, end: u64 },
    /// These threads were deleted, so nothing on screen may show them.
    Deleted { threads: Vec<ThreadId> },
    /// A card has come or been settled, or a grant was given or revoked.
    Approvals,
    /// A turn's file changes are known, or some were undone or pruned.
    Changes,
    /// The state of an agent has changed. The map has all of them, by the agents' ids.
    Agents { standings: BTreeMap<String, Standing> },
    /// The sign-in to an MCP server has changed. `mcp.sign_in_states` has the new state.
    SignIns,
    /// The list of processes has changed. This has all of it, for every project.
    Processes { processes: Vec<ProcessInfo> },
    /// Something failed that no command was waiting for.
    Error { error: ErrorInfo },

    // The host sends these events to the clients of one device.
    /// The device's preferences have changed.
    Preferences { preferences: Preferences },
    /// A path was added to one of the project's chats as a chip, or pasted into a terminal.
    Added { project: Project, path: ProjectPath, to_terminal: bool },

    // The host sends these events to the one client that they concern.
    /// The device's other window has called `window.request`, and waits for `window.respond`.
    WindowRequest { id: u32, message: String },
    /// Git, or a command that runs with it, has printed more.
    Output { job: u32, text: String },
    /// A process whose log the client watches has printed more.
    ProcessOutput { process: ProcessId, output: ProcessOutput },
    /// Something changed in the watched folders, and the folders in `relist` gained or lost entries.
    /// Every client gets this event when an undo has changed unsaved edits.
    Files { project: ProjectId, relist: Vec<ProjectPath> },
    /// A search in file contents has found more.
    Matches { search: u32, files: Vec<FileMatches> },
    /// A search has ended. `truncated` says that it stopped at the limit.
    Searched { search: u32, truncated: bool },

    // The desktop shell sends these events to its own windows.
    /// Files from another program are over the window, at a place in CSS pixels, or have left it.
    /// `dropped` holds them once they are let go.
    Dragging { at: Option<(f64, f64)>, dropped: Vec<OsPath> },
    /// The user chose this action in the native menu.
    Action { id: String },
    /// The user is closing the window. The UI saves what it holds, then calls `app.quit`.
    Closing,
}

impl Event {
    /// The scope that a client needs to receive the event.
    pub fn scope(&self) -> CommandScope {
        match self {
            Self::Workspace
            | Self::Thread { .. }
            | Self::Deleted { .. }
            | Self::Approvals
            | Self::Changes
            | Self::Agents { .. }
            | Self::Processes { .. }
            | Self::Error { .. }
            | Self::Added { .. } => CommandScope::Read,
            Self::Files { .. } | Self::Matches { .. } | Self::Searched { .. } => {
                CommandScope::Files
            }
            Self::Terminal { .. }
            | Self::Output { .. }
            | Self::ProcessOutput { .. }
            | Self::SignIns => CommandScope::Admin,
            Self::Preferences { .. }
            | Self::WindowRequest { .. }
            | Self::Dragging { .. }
            | Self::Action { .. }
            | Self::Closing => CommandScope::Window,
        }
    }
}
