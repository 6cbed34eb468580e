//! What the core tells the UI unasked.

use std::collections::BTreeMap;

use serde::Serialize;
use sightline_acp::Standing;
use sightline_files::FileMatches;
use sightline_model::{OsPath, Problem, Project, ProjectId, ProjectPath, ThreadId};
use sightline_threads::Change;
use ts_rs::TS;

use crate::desktop::preferences::Preferences;

#[derive(Debug, Clone, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Event {
    /// Tabs, titles or activity changed; `workspace` has the new state.
    Workspace,
    /// `seq` counts a thread's events from 1, so the UI can tell a gap or a repeat.
    Thread {
        thread: ThreadId,
        seq: u32,
        change: Change,
    },
    /// More of a terminal's output, which is then `end` bytes long.
    Terminal {
        thread: ThreadId,
        base64: String,
        end: u64,
    },
    /// These threads were deleted, and so nothing on screen may show them.
    Deleted {
        threads: Vec<ThreadId>,
    },
    /// A card has come or been settled, or a grant was given or taken back.
    Approvals,
    /// A turn's changes are known, or some were undone or have been pruned.
    Changes,
    /// More of what git, or a command beside it, has printed.
    Output {
        job: u32,
        text: String,
    },
    /// By the agents' ids.
    Agents {
        standings: BTreeMap<String, Standing>,
    },
    Preferences {
        preferences: Preferences,
    },
    /// From one window to the other. The core doesn't read it.
    Relayed {
        message: String,
    },
    /// A chip was added to one of the project's chats, or its path to a terminal.
    Added {
        project: Project,
        path: ProjectPath,
        to_terminal: bool,
    },
    /// Something changed in the watched folders. Those in `relist` gained or lost entries.
    Files {
        project: ProjectId,
        relist: Vec<ProjectPath>,
    },
    /// More results of a search in contents.
    Matches {
        search: u32,
        files: Vec<FileMatches>,
    },
    /// The last event of a search. `truncated` says that it stopped at the limit.
    Searched {
        search: u32,
        truncated: bool,
    },
    /// Files from another program are over the window, at a place in CSS pixels, or have left it.
    /// `dropped` holds them once they are let go.
    Dragging {
        at: Option<(f64, f64)>,
        dropped: Vec<OsPath>,
    },
    /// Chosen in the native menu.
    Action {
        id: String,
    },
    /// The user is closing the window. The UI hands over what it holds, then calls `quit`.
    Closing,
    /// Something failed that no command was waiting for.
    Problem {
        problem: Problem,
    },
}
