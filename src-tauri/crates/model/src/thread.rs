//! What is stored about a thread, apart from its transcript.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::attachment::{Accepts, Attachment};
use crate::chips::Chips;
use crate::comment::Comment;
use crate::error::{Error, Result};
use crate::ids::ThreadId;
use crate::message::Message;
use crate::offer::{Choice, Offer};
use crate::project::Project;
use crate::question::Answers;
use crate::subject::Subject;

#[derive(Debug, Clone, PartialEq)]
pub struct Record {
    pub id: ThreadId,
    pub project: Project,
    /// Of a sub-agent.
    pub parent: Option<ThreadId>,
    pub place: Place,
    pub title: Option<String>,
    pub activity: Activity,
    pub agent: AgentChoice,
    /// `None` until an agent has received a message.
    pub session: Option<Session>,
    pub draft: String,
    pub drafts: Drafts,
    pub chips: Chips,
    pub attachments: Vec<Attachment>,
    pub queue: Vec<Queued>,
    /// Something has happened in it that the user hasn't seen.
    pub unread: bool,
    /// When it went to a terminal, until the chat has caught up.
    pub away_since: Option<i64>,
    pub subject: Subject,
    /// On lines of diffs. They go with the next message.
    pub comments: Vec<Comment>,
    /// So does what the app has to tell the agent.
    pub notes: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Place {
    Chat,
    /// In its agent's own terminal UI.
    Terminal,
    /// It has no conversation. With an agent, it signs in to that.
    Shell,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Activity {
    Idle,
    Starting,
    Working,
    /// For the user's answer.
    Waiting,
    Stopping,
    Failed,
}

impl Activity {
    pub fn is_busy(self) -> bool {
        !matches!(self, Self::Idle | Self::Failed)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct AgentChoice {
    /// `None` for the default agent.
    pub id: Option<String>,
    /// The mode that the user chose; `None` for the one that asks.
    pub chosen_mode: Option<String>,
    /// What the agent offered when it last started.
    pub modes: Vec<Offer>,
    /// The mode that it was left in then.
    pub starting_mode: Option<String>,
    /// The attachments that it took then.
    pub accepts: Option<Accepts>,
    /// The model and the like, as they last stood.
    pub choices: Vec<Choice>,
    /// What the user chose among those, by their ids.
    pub chosen: BTreeMap<String, String>,
    pub usage: Option<Usage>,
}

/// As the agent last reported it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Usage {
    /// Tokens, of the model's window.
    pub used: u64,
    pub size: u64,
    /// An amount, and the ISO code of its currency.
    pub cost: Option<(f64, String)>,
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
    pub parent: Option<ThreadId>,
    pub place: Place,
    pub title: Option<String>,
    pub agent: Option<String>,
    pub activity: Activity,
    pub unread: bool,
    pub production: bool,
    pub archived: bool,
    /// Of its tab, while it has one.
    pub address: Option<String>,
    /// Milliseconds since 1970.
    pub updated: i64,
}

/// A title as the user typed it.
pub fn checked_title(typed: &str) -> Result<String> {
    const MAX_CHARACTERS: usize = 200;
    let title = typed.trim();
    if title.is_empty()
        || title.contains(char::is_control)
        || title.chars().nth(MAX_CHARACTERS).is_some()
    {
        return Err(Error::TitleInvalid { limit: MAX_CHARACTERS });
    }
    Ok(title.to_owned())
}

/// The start of a thread's first message, without its secrets.
pub fn title_from(text: &str) -> Option<String> {
    const MAX_CHARACTERS: usize = 60;
    let line = text.lines().map(str::trim).find(|line| !line.is_empty())?;
    let line = &*sightline_mask::mask(sightline_mask::head(line, 4 << 10));
    Some(match line.char_indices().nth(MAX_CHARACTERS) {
        Some((end, _)) => format!("{}…", line[..end].trim_end()),
        None => line.to_owned(),
    })
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Queued {
    pub id: String,
    pub message: Message,
}

/// It is stored as JSON, so it only ever gains fields.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Drafts {
    /// The open edits of queued messages, by their ids.
    pub queued: BTreeMap<String, String>,
    /// The new words of earlier messages, by their positions.
    pub rewordings: BTreeMap<u32, String>,
    /// What is typed or picked on the waiting cards, by their positions. It holds no secret field.
    pub cards: BTreeMap<u32, Answers>,
    /// The message that didn't get through, as the user sent it. Retry sends this, never the draft.
    pub returned: Option<Message>,
}

impl Drafts {
    pub fn of_card(&self, position: u32) -> Answers {
        self.cards.get(&position).cloned().unwrap_or_default()
    }
}

/// What one conversation with an agent has received so far.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Told {
    /// The lines on how to read a block.
    pub briefed: bool,
    /// A digest of the last view, while the model still has it.
    pub view: Option<String>,
    /// A view, and no word since that sharing has stopped.
    pub sharing: bool,
}

impl Told {
    /// After a compaction. The summary may still speak of a view, so `sharing` stays.
    pub fn forget(&mut self) {
        (self.briefed, self.view) = (false, None);
    }
}
