//! What the UI knows of a thread: a snapshot, then the changes numbered after it.

use std::collections::BTreeMap;

use serde::Serialize;
use sightline_acp::{Account, Finding, SlashCommand};
use sightline_guard::Guardrails;
use sightline_model::{
    Activity, Answers, Attachment, Chips, Choice, ClientId, Comment, Entry, Offer, Page, Place,
    PlanItem, Problem, Subject, Usage,
};
use ts_rs::TS;

use crate::guarding::Bypass;
use crate::queue::QueueState;
use crate::reconnect::ConnectionState;
use crate::steps::Steps;
use crate::task::Thread;
use crate::terminal::TerminalState;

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

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ThreadState {
    pub activity: Activity,
    pub place: Place,
    /// It waits only for questions that have outlasted their turns, and takes a message at once.
    pub between_turns: bool,
    /// Its agent runs, or is starting.
    pub awake: bool,
    pub terminal: TerminalState,
    pub chips: Chips,
    pub attachments: Vec<Attachment>,
    pub comments: Vec<Comment>,
    /// Why the agent won't take one of the attachments.
    pub refusal: Option<Problem>,
    /// Why the agent didn't start, when no turn was there to say so.
    pub trouble: Option<Problem>,
    pub queue: QueueState,
    /// The unsent new words of earlier messages, by their positions.
    pub rewordings: BTreeMap<u32, String>,
    /// The text of the message that came back to the composer, while Retry would send it.
    pub returned: Option<String>,
    pub agent: Option<String>,
    /// An agent has received a message, so the thread stays with that agent.
    pub begun: bool,
    pub modes: Vec<Offer>,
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
    /// Of the running turn.
    pub plan: Vec<PlanItem>,
    /// The agent doesn't start until the user has accepted these.
    pub untrusted: Vec<Finding>,
    pub subject: Subject,
    pub guardrails: Guardrails,
    pub bypass: Bypass,
    pub steps: Steps,
}

impl Thread {
    pub(crate) fn state(&self) -> ThreadState {
        let (record, turn) = (&self.record, self.turn.as_ref());
        ThreadState {
            activity: record.activity,
            place: record.place,
            between_turns: turn.is_none() && !self.lasting_questions.is_empty(),
            awake: self.link.is_some(),
            terminal: self.terminal.as_ref().map_or(TerminalState::NotStarted, |it| it.state),
            chips: record.chips.clone(),
            attachments: record.attachments.clone(),
            comments: record.comments.clone(),
            refusal: self.check_attachments().err().map(Problem::from),
            trouble: self.trouble.clone(),
            queue: self.queue_state(),
            rewordings: record.drafts.rewordings.clone(),
            returned: record.drafts.returned.as_ref().map(|message| message.text.clone()),
            agent: record.agent.id.clone(),
            begun: record.session.is_some(),
            modes: self.modes_in_users_language(),
            mode: self.mode().cloned(),
            choices: self.choices_in_users_language(),
            usage: record.agent.usage.clone(),
            account: self.link.as_ref().and_then(|link| link.account.clone()),
            connection: self.connection_state(),
            silent: self.silence_to_show(),
            retrying: turn
                .and_then(|turn| Some(sightline_mask::mask(turn.retrying.as_ref()?).into())),
            copying: self.is_copying(),
            plan: turn.and(self.plan()).map(|(_, items)| items.to_vec()).unwrap_or_default(),
            untrusted: self.untrusted.clone(),
            subject: record.subject.clone(),
            guardrails: self.guardrails.clone().unwrap_or_default(),
            bypass: self.bypass(),
            steps: self.steps(),
        }
    }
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
