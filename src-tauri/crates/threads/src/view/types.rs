//! The types that clients receive.

use std::collections::BTreeMap;

use serde::Serialize;
use sightline_acp::{Account, Finding, SlashCommand};
use sightline_guard::Guardrails;
use sightline_model::{
    Activity, Answers, Attachment, Chips, Choice, ChoiceOption, ClientId, Comment, Entry,
    ErrorInfo, PlanItem, QueuedMessage, ThreadKind, ThreadSubject, TranscriptPage, Usage,
};
use ts_rs::TS;

use crate::sandbox::types::SandboxState;

#[derive(Debug, Clone, Serialize, TS)]
pub struct ThreadView {
    /// The number of the last change that this view includes.
    pub seq: u32,
    pub state: ThreadState,
    pub draft: String,
    pub commands: Vec<SlashCommand>,
    /// The end of the transcript.
    pub page: TranscriptPage,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ThreadState {
    pub activity: Activity,
    pub place: ThreadKind,
    /// The chat waits only for questions that have outlasted their turns, and takes a message at once.
    pub between_turns: bool,
    /// The agent runs, or is starting.
    pub awake: bool,
    pub terminal: TerminalState,
    pub chips: Chips,
    pub attachments: Vec<Attachment>,
    pub comments: Vec<Comment>,
    /// Why the agent won't take one of the attachments.
    pub refusal: Option<ErrorInfo>,
    /// Why the agent didn't start, when no turn was there to say so.
    pub start_error: Option<ErrorInfo>,
    pub queue: QueueState,
    /// The unsent new words of earlier messages, by their positions.
    pub rewordings: BTreeMap<u32, String>,
    /// The text of the message that came back to the composer, while Retry would send it.
    pub returned: Option<String>,
    pub agent: Option<String>,
    /// An agent has received a message, so the thread stays with that agent.
    pub begun: bool,
    pub modes: Vec<ChoiceOption>,
    pub mode: Option<String>,
    pub choices: Vec<Choice>,
    pub usage: Option<Usage>,
    pub account: Option<Account>,
    pub connection: ConnectionState,
    /// For how many seconds the turn has been silent, once that is worth saying.
    pub silent: Option<u32>,
    /// Why the agent is trying to reach its model again.
    pub retrying: Option<String>,
    /// The turn waits for the project's files to be copied for its undo.
    pub copying: bool,
    /// The plan of the running turn.
    pub plan: Vec<PlanItem>,
    /// What the user must accept in the project before the agent starts.
    pub untrusted: Vec<Finding>,
    pub subject: ThreadSubject,
    pub guardrails: Guardrails,
    pub bypass: Bypass,
    /// `None` for a shell, a sign-in and a sub-agent.
    pub sandbox: Option<SandboxState>,
    pub steps: Steps,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct QueueState {
    pub messages: Vec<QueuedMessage>,
    pub paused: bool,
    /// The unsaved texts of the messages that the user is editing, by their ids. The queue waits
    /// when it gets to one of those.
    pub edits: BTreeMap<String, String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum ConnectionState {
    /// The next message starts the agent.
    Asleep,
    Connecting,
    Idle,
    Streaming,
    Awaiting,
    Error,
    Reconnecting {
        attempt: u32,
        of: u32,
    },
    /// The agent stays down until the user retries.
    Disconnected,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum TerminalState {
    #[default]
    NotStarted,
    Running,
    Exited {
        status: u32,
    },
}

/// Why the agent may act without a request reaching Sightline.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
pub struct Bypass {
    /// The name of the agent's mode, if that isn't known to ask.
    pub mode: Option<String>,
    /// The files with settings that let the agent act unasked, and that Sightline can't override.
    pub files: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    Idle,
    Active,
    Done,
    Blocked,
}

/// How far the last turn has come, or where it ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
pub struct Steps {
    pub context: Step,
    pub tools: Step,
    pub confirmation: Step,
    pub result: Step,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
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
    /// A client has typed in the message box or sent its text, and the box now holds `text`.
    Draft {
        text: String,
        client: ClientId,
    },
    /// A client has typed or picked something on the waiting card at `position`.
    CardDraft {
        position: u32,
        fields: Answers,
        client: ClientId,
    },
    /// A message that didn't get through. It goes in front of whatever has been typed since.
    Returned {
        text: String,
    },
    /// Retry has sent the returned message, and took this text off the start of the draft.
    Withdrawn {
        text: String,
    },
    /// Unsent text that has lost its place, such as a card. It goes after the draft.
    Rescued {
        text: String,
    },
}

impl Change {
    pub fn is_card_draft(&self) -> bool {
        matches!(self, Self::CardDraft { .. })
    }
}
