//! The entries that a transcript is made of.

use serde::{Deserialize, Serialize};
use sightline_mask::mask;
use ts_rs::TS;

use super::change_list::TurnChanges;
use super::masking::mask_in_place;
use super::question::{Question, QuestionState};
use super::tool_call::ToolCall;
use crate::composer::{Attachment, ContextFile, View};
use crate::error::ErrorInfo;
use crate::ids::ThreadId;
use crate::permissions::VerdictOutcome;

/// One item of a transcript.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Entry {
    User(Box<UserMessage>),
    /// The agent's reply, in Markdown.
    Reply {
        text: String,
    },
    /// The agent's reasoning, in Markdown.
    Thought {
        text: String,
    },
    Tool {
        call: Box<ToolCall>,
    },
    /// The agent started a sub-agent, which has a thread of its own.
    Subagent {
        thread: ThreadId,
        title: String,
        state: SubagentState,
    },
    /// The latest state of a turn's plan.
    Plan {
        items: Vec<PlanItem>,
    },
    Question {
        question: Box<Question>,
    },
    Changes(Box<TurnChanges>),
    /// An update from the agent that this version can't read.
    Unknown {
        kind: String,
        json: String,
    },
    /// An error that the turn survived.
    Warning {
        error: ErrorInfo,
    },
    Notice {
        notice: Notice,
    },
    /// An error that ended the turn.
    Failure {
        error: ErrorInfo,
        stderr: String,
        /// Whether the message never reached the agent, and went back into the composer.
        returned: bool,
        /// Whether the message never reached the agent, and went back to the head of the queue.
        requeued: bool,
        /// Whether tools had run, in which case the message is never sent again.
        ran: bool,
    },
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum SubagentState {
    Running,
    #[default]
    Finished,
    Failed,
    Stopped,
}

/// Where an approval or a question stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CardState {
    Waiting,
    /// A rule allowed the request, and the user wasn't asked.
    Passed,
    Settled,
}

impl Entry {
    /// Returns the state of the entry's card, or `None` if it is no approval or question.
    pub fn card_state(&self) -> Option<CardState> {
        let unless_waiting =
            |is_waiting, state| if is_waiting { CardState::Waiting } else { state };
        match self {
            Self::Question { question } => {
                Some(unless_waiting(question.state == QuestionState::Waiting, CardState::Settled))
            }
            Self::Tool { call } if call.timed_out.is_some() => {
                Some(unless_waiting(call.is_asking(), CardState::Settled))
            }
            Self::Tool { call } => {
                let passed = call
                    .verdict
                    .as_ref()?
                    .outcome
                    .as_ref()
                    .is_some_and(VerdictOutcome::is_automatic);
                let state = if passed { CardState::Passed } else { CardState::Settled };
                Some(unless_waiting(call.is_asking(), state))
            }
            _ => None,
        }
    }

    /// Takes the secrets out before the entry is shown, stored or exported. The user's own words
    /// stay as they were typed.
    ///
    /// A thread keeps an unmasked copy, because requests are rated and edits are attributed from
    /// that.
    pub fn mask(&mut self) {
        match self {
            Self::Reply { text }
            | Self::Thought { text }
            | Self::Subagent { title: text, .. }
            | Self::Unknown { json: text, .. }
            | Self::Failure { stderr: text, .. } => mask_in_place(text, mask),
            Self::Tool { call } => call.mask(),
            Self::Question { question } => question.mask(),
            Self::Plan { items } => {
                for item in items {
                    mask_in_place(&mut item.content, mask);
                }
            }
            // An error is masked when it is made, and so is the view that a message carries.
            Self::User(_) | Self::Changes(_) | Self::Warning { .. } | Self::Notice { .. } => {}
        }
    }
}

/// The user's message, with what it carried.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct UserMessage {
    pub text: String,
    pub context_files: Vec<ContextFile>,
    pub attachments: Vec<Attachment>,
    pub view: Option<View>,
    /// The hidden block of the prompt, exactly as it was sent.
    pub hidden: Option<String>,
    /// The view's lines, if the prompt left them out because the agent already had them.
    pub unchanged: Option<String>,
}

/// A line in the transcript that comes from the app, and whose wording is in the catalogue.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Notice {
    Stopped,
    NoReply,
    TokenLimit,
    StepLimit,
    Declined,
    /// The agent couldn't restore its session, and knows nothing of the earlier entries.
    Forgotten,
    /// The agent may act without asking for permission.
    MayNotAsk,
    /// The agent replaced the earlier messages with a summary.
    Compacted,
    /// The agent sent an image or a sound.
    ContentNotShown,
    /// The following entries were said in the agent's terminal UI.
    FromTerminal,
    /// The agent can't report what was said in its terminal UI.
    TerminalUntold,
    /// The following entries are work that the agent took up by itself.
    Unprompted,
    /// The user or the parent agent stopped this sub-agent.
    SubagentStopped,
}

/// Consecutive entries of a transcript.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
pub struct TranscriptPage {
    /// The position of the first entry.
    pub start: u32,
    pub entries: Vec<Entry>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct PlanItem {
    pub content: String,
    pub status: PlanStatus,
}

/// The status of a plan's item, spelled as in ACP.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum PlanStatus {
    Pending,
    InProgress,
    Completed,
}
