//! A session is a conversation as the agent itself keeps it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The session that a thread's agent has.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct AgentSession {
    /// The agent's id for the session.
    pub id: String,
    pub sent_context: SentContext,
}

/// What the hidden blocks of a session's prompts have given the agent so far.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct SentContext {
    /// Whether the agent has the lines on how to read a hidden block.
    pub briefed: bool,
    /// A digest of the last view, while the model still has that view.
    pub view: Option<String>,
    /// Whether the agent got a view, and has not yet been told that sharing stopped.
    pub sharing: bool,
}

impl SentContext {
    /// Forgets what a compaction removes. The summary may still speak of a view, so `sharing`
    /// stays.
    pub fn reset_after_compaction(&mut self) {
        self.briefed = false;
        self.view = None;
    }
}

/// A session in an agent's own list, which the user can import as a thread.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ListedSession {
    /// The agent's id for the session.
    pub id: String,
    pub title: Option<String>,
    /// When the session last changed, in milliseconds since 1970.
    pub updated: Option<i64>,
}
