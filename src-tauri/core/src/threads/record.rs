//! What is stored about a thread, apart from its transcript.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Queued;
use crate::agents::Mode;
use crate::context::{Accepts, Attachment, Chips, Told};
use crate::projects::Project;

/// Ours, and it never changes. The agent's own id is in `Session`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct ThreadId(pub String);

impl ThreadId {
    pub(crate) fn random() -> Self {
        Self(uuid::Uuid::new_v4().to_string())
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Record {
    pub id: ThreadId,
    pub project: Project,
    pub title: Option<String>,
    pub activity: Activity,
    pub agent: AgentChoice,
    /// `None` until an agent has received a message.
    pub session: Option<Session>,
    pub draft: String,
    pub chips: Chips,
    pub attachments: Vec<Attachment>,
    pub queue: Vec<Queued>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Activity {
    Idle,
    Starting,
    Working,
    /// For the user's approval.
    Waiting,
    Stopping,
    Failed,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct AgentChoice {
    /// `None` for the default agent.
    pub id: Option<String>,
    /// The mode that the user chose; `None` for the one that asks.
    pub chosen_mode: Option<String>,
    /// What the agent offered when it last started.
    pub modes: Vec<Mode>,
    /// The mode that it was left in then.
    pub starting_mode: Option<String>,
    /// The attachments that it took then.
    pub(crate) accepts: Option<Accepts>,
}

/// The conversation as the agent knows it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Session {
    pub id: String,
    #[serde(flatten)]
    pub told: Told,
}

/// A thread in a list or on a tab.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct ThreadSummary {
    pub id: ThreadId,
    pub project: Project,
    pub title: Option<String>,
    pub agent: Option<String>,
    pub activity: Activity,
    /// Milliseconds since 1970.
    pub updated: i64,
}

/// The start of a thread's first message.
pub(super) fn title_from(text: &str) -> Option<String> {
    const MAX_CHARACTERS: usize = 60;
    let line = text.lines().map(str::trim).find(|line| !line.is_empty())?;
    Some(match line.char_indices().nth(MAX_CHARACTERS) {
        Some((end, _)) => format!("{}…", line[..end].trim_end()),
        None => line.to_owned(),
    })
}
