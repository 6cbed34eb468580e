//! What passes between a thread and the task that records its turn.

use std::path::PathBuf;

use sightline_model::{ChangeList, Result};
use tokio::sync::oneshot;

use crate::evidence::open_actions::ActionKey;

/// What a tool call may do to the project.
#[derive(Debug, Clone)]
pub enum CallEffect {
    /// The call may change anything. With its command line, one that only reads can be ruled out.
    Command(Option<String>),
    /// The call changes only these files.
    Edit(Vec<PathBuf>),
}

/// An agent's own account of what it did to one file.
pub struct ReportedEdit {
    pub path: PathBuf,
    /// The replaced text, or `None` if the agent wrote the whole file.
    pub old: Option<String>,
    pub new: String,
}

/// A message from a recording's task to its thread.
pub enum RecordingEvent {
    /// The turn's first snapshot is taking long.
    BaselineSlow,
    /// The turn's first snapshot exists, or has failed.
    BaselineTaken,
    /// What the call may change has been copied. If `is_complete` is false, some files could not be
    /// copied.
    CallPrepared { call: String, is_complete: bool },
    /// The files have been observed after a call.
    CallObserved,
}

/// A message from a `Recording` to its task.
pub enum RecordingCommand {
    /// Copy what the call may change.
    PrepareCall {
        call: String,
        effect: CallEffect,
    },
    /// Take a snapshot when there is nothing else to do.
    Snapshot,
    /// Take a snapshot every so often from now on.
    StartPolling,
    FinishCall {
        call: RecordedCall,
        reported: Vec<ReportedEdit>,
    },
    /// Close the turn's record. Unless it `lists_changes`, no change counts as the turn's.
    End {
        lists_changes: bool,
        reply: oneshot::Sender<Result<Option<ChangeList>>>,
    },
}

/// A tool call that has started.
pub struct RecordedCall {
    pub action: ActionKey,
    pub effect: CallEffect,
    /// The agent waited for permission before it ran the call.
    pub asked_permission: bool,
}

impl RecordedCall {
    /// Whether the files are observed right after this call. Commands that run without asking can
    /// come by the thousand, so those share their snapshots.
    pub fn is_observed_at_once(&self) -> bool {
        self.asked_permission || matches!(self.effect, CallEffect::Edit(_))
    }
}
