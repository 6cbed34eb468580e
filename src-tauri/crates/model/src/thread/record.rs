//! The state of a thread that outlasts its actor, and the summary that lists show.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::choice::ThreadAgent;
use super::session::AgentSession;
use super::subject::ThreadSubject;
use crate::composer::{Attachment, Chips, Comment, Message, QueuedMessage};
use crate::ids::ThreadId;
use crate::project::Project;
use crate::transcript::Answers;

/// Everything that is saved about a thread, apart from its transcript.
#[derive(Debug, Clone, PartialEq)]
pub struct ThreadRecord {
    pub id: ThreadId,
    pub project: Project,
    /// The thread that started this one, if this one is a sub-agent's.
    pub parent: Option<ThreadId>,
    pub place: ThreadKind,
    pub title: Option<String>,
    pub activity: Activity,
    pub agent: ThreadAgent,
    /// The agent's session, or `None` until an agent has received a message.
    pub session: Option<AgentSession>,
    /// The text in the message box.
    pub draft: String,
    pub drafts: Drafts,
    pub chips: Chips,
    pub attachments: Vec<Attachment>,
    pub queue: Vec<QueuedMessage>,
    /// Whether something has happened in the thread that the user hasn't seen.
    pub unread: bool,
    /// When the conversation moved to a terminal, in milliseconds since 1970. This is cleared once
    /// the chat has caught up.
    pub in_terminal_since: Option<i64>,
    pub subject: ThreadSubject,
    /// The user's comments on lines of diffs, which go with the next message.
    pub comments: Vec<Comment>,
    /// Notes for the agent, such as "the user undid these files", which go with the next message.
    pub notes: Vec<String>,
}

/// What a thread's tab shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ThreadKind {
    Chat,
    /// The conversation runs in the agent's own terminal UI.
    Terminal,
    /// A terminal without a conversation. If the thread has an agent, the terminal signs in to it.
    Shell,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Activity {
    Idle,
    Starting,
    Working,
    /// The agent waits for the user's answer.
    Waiting,
    Stopping,
    Failed,
}

impl Activity {
    pub fn is_busy(self) -> bool {
        !matches!(self, Self::Idle | Self::Failed)
    }
}

/// A thread in a list or on a tab.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct ThreadSummary {
    pub id: ThreadId,
    pub project: Project,
    pub parent: Option<ThreadId>,
    pub place: ThreadKind,
    pub title: Option<String>,
    pub agent: Option<String>,
    pub activity: Activity,
    pub unread: bool,
    pub production: bool,
    pub archived: bool,
    /// The address of the thread's tab, while it has one.
    pub address: Option<String>,
    /// When the conversation last moved on, in milliseconds since 1970.
    pub updated: i64,
}

/// Unsent text outside the message box.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Drafts {
    /// The open edits of queued messages, by their ids.
    pub queued: BTreeMap<String, String>,
    /// The edited texts of earlier messages that are yet to be sent again, by their positions.
    pub rewordings: BTreeMap<u32, String>,
    /// What is typed or picked on the waiting cards, by their positions. Secret fields are left
    /// out.
    pub cards: BTreeMap<u32, Answers>,
    /// The message that didn't get through, as the user sent it. Retry sends this, never the draft.
    pub returned: Option<Message>,
}

impl Drafts {
    /// Returns what is typed or picked on the card at `position`.
    pub fn card_answers(&self, position: u32) -> Answers {
        self.cards.get(&position).cloned().unwrap_or_default()
    }
}
