//! What a transcript is made of. These types are stored as JSON, so they only ever gain fields.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::attachment::Attachment;
use crate::change_list::TurnChanges;
use crate::chips::ContextFile;
use crate::error::Problem;
use crate::ids::ThreadId;
use crate::message::View;
use crate::question::{Question, QuestionState};
use crate::tool_call::ToolCall;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Entry {
    User(Box<Sent>),
    /// Markdown.
    Reply {
        text: String,
    },
    /// Markdown.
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
        #[serde(default)]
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
    /// An update that this version can't read.
    Unknown {
        kind: String,
        json: String,
    },
    /// Something was wrong, and the turn went on.
    Warning {
        problem: Problem,
    },
    Notice {
        notice: Notice,
    },
    Failure {
        problem: Problem,
        stderr: String,
        /// The message never got through, and went back into the composer.
        returned: bool,
        /// It never got through, and went back to the head of the queue.
        #[serde(default)]
        requeued: bool,
        /// Tools had run, so the message is never sent again.
        #[serde(default)]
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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CardState {
    Waiting,
    /// A rule let it through.
    Passed,
    Settled,
}

impl Entry {
    /// For an approval or a question.
    pub fn card(&self) -> Option<CardState> {
        let (waits, passed) = match self {
            Self::Question { question } => (question.state == QuestionState::Waiting, false),
            Self::Tool { call } if call.timed_out.is_some() => (call.is_asking(), false),
            Self::Tool { call } => (
                call.is_asking(),
                call.verdict.as_ref()?.outcome.as_ref().is_some_and(|it| it.passes()),
            ),
            _ => return None,
        };
        Some(match (waits, passed) {
            (true, _) => CardState::Waiting,
            (false, true) => CardState::Passed,
            (false, false) => CardState::Settled,
        })
    }
}

/// The user's message, with what it carried.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Sent {
    pub text: String,
    pub context_files: Vec<ContextFile>,
    pub attachments: Vec<Attachment>,
    pub view: Option<View>,
    /// The hidden block, exactly as it was sent.
    pub hidden: Option<String>,
    /// The view's lines, if they were left out because the agent had them.
    pub unchanged: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Notice {
    Stopped,
    NoReply,
    TokenLimit,
    StepLimit,
    Declined,
    /// The agent couldn't restore its session, and knows nothing of what is above.
    Forgotten,
    MayNotAsk,
    /// The agent replaced the earlier messages with a summary.
    Compacted,
    /// The agent sent an image or a sound.
    ContentNotShown,
    /// What follows was said in the agent's terminal UI.
    FromTerminal,
    /// The agent can't tell what was said there.
    TerminalUntold,
    /// What follows is work that the agent took up by itself.
    Unprompted,
    /// The user or its parent stopped this sub-agent.
    SubagentStopped,
}

/// A run of entries.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
pub struct Page {
    /// The position of the first.
    pub start: u32,
    pub entries: Vec<Entry>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct PlanItem {
    pub content: String,
    pub status: PlanStatus,
}

/// Spelled as in ACP.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum PlanStatus {
    Pending,
    InProgress,
    Completed,
}
