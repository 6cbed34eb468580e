//! What the UI knows of a thread: a snapshot, then the changes numbered after it.

use serde::Serialize;
use ts_rs::TS;

use super::{Activity, Entry, Page, Place, QueueState, TerminalState};
use crate::Problem;
use crate::agents::{Mode, SlashCommand};
use crate::context::{Attachment, Chips};

#[derive(Debug, Clone, Serialize, TS)]
pub struct ThreadView {
    /// The number of the last change that this includes.
    pub seq: u32,
    pub state: ThreadState,
    pub draft: String,
    pub commands: Vec<SlashCommand>,
    /// The end of the transcript.
    pub page: Page,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct ThreadState {
    pub activity: Activity,
    pub place: Place,
    /// Its agent runs, or is starting.
    pub awake: bool,
    pub terminal: TerminalState,
    pub chips: Chips,
    pub attachments: Vec<Attachment>,
    /// Why the agent won't take one of the attachments.
    pub refusal: Option<Problem>,
    /// Why the agent didn't start, when no turn was there to say so.
    pub trouble: Option<Problem>,
    pub queue: QueueState,
    pub agent: Option<String>,
    /// An agent has received a message, so the thread stays with that agent.
    pub begun: bool,
    pub modes: Vec<Mode>,
    pub mode: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Change {
    State {
        state: Box<ThreadState>,
    },
    Commands {
        commands: Vec<SlashCommand>,
    },
    /// Replaces the entry at `position`, or adds it at the end.
    Put {
        position: u32,
        entry: Entry,
    },
    /// More text for a reply or a thought.
    Append {
        position: u32,
        text: String,
    },
    Truncate {
        length: u32,
    },
    /// A message that didn't get through. It goes in front of whatever has been typed since.
    Returned {
        text: String,
    },
}
