//! What a client can do to a thread.

use std::collections::BTreeMap;

use futures::future::BoxFuture;
use serde::Deserialize;
use sightline_model::{
    Answers, AttachmentId, Chip, Comment, ProjectId, ProjectPath, Result, ViewField,
};
use sightline_prompt::Upload;
use ts_rs::TS;

use crate::sandbox::types::SandboxAnswer;

pub enum Action {
    // Any thread takes these.
    Rename(String),
    /// Marks the thread as read, because it is in front of the user.
    Seen,
    /// Puts the thread into the archive or takes it out, and marks it as read. Archiving ends
    /// whatever runs in the thread.
    SetArchived(bool),
    /// Answers a network card, or allows or dismisses something that the sandbox has blocked.
    AnswerSandbox(u32, SandboxAnswer),

    // Only a terminal takes these.
    PastePath(ProjectPath),
    ContinueInChat,
    /// Adds to the environment of a terminal that hasn't started.
    SetVariables(BTreeMap<String, String>),

    // Only a chat takes these.
    /// Moves a chat in which nothing has been said to another project, and stops its agent.
    MoveToProject(ProjectId),
    SetDraft(String),
    BeginRewording(u32),
    /// Without a text, the rewording is cancelled.
    SetRewording(u32, Option<String>),
    SetCardDraft(u32, Answers),
    AddChip(Chip),
    RemoveChip(ProjectPath),
    Pin(ProjectPath, bool),
    ChooseAgent(String),
    ChooseMode(String),
    /// Sets one of the agent's options, such as its model.
    Choose {
        id: String,
        value: String,
    },
    Attach(Upload),
    Detach(AttachmentId),
    /// Starts the agent ahead of a message.
    Wake,
    /// Checks whether something that the agent lacked has appeared.
    Recheck,
    Send {
        text: String,
        view: Option<Vec<ViewField>>,
    },
    Resend {
        position: u32,
        text: String,
        view: Option<Vec<ViewField>>,
    },
    Comment(Comment),
    EditQueued(String, QueueEdit),
    ResumeQueue,
    Retry,
    /// Continues after an interruption.
    Continue,
    Stop,
    Answer {
        position: u32,
        decision: Decision,
    },
    SetEnvironment(Option<String>),
    /// Sets the chat's context. The keys are the names of a link's parameters.
    SetContext(BTreeMap<String, String>),
    DismissLeftOut,
    /// Without answers, the question is skipped.
    AnswerQuestion {
        position: u32,
        answers: Option<Answers>,
    },
    ContinueInTerminal,
}

impl Action {
    pub(crate) fn sends_message(&self) -> bool {
        matches!(self, Self::Send { .. } | Self::Resend { .. } | Self::Retry | Self::Continue)
    }
}

/// How far an action has come when the actor turns to its next request.
pub(crate) enum Completion {
    Done,
    /// The action waits for a rating. Its caller awaits the result, so that the actor needn't.
    Pending(BoxFuture<'static, Result<()>>),
}

#[derive(Debug, Clone, Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Decision {
    Allow,
    /// Allows the request and stores a grant. The agent is still told only "once".
    Always {
        patterns: Vec<String>,
        whole_project: bool,
    },
    /// With a text in `instead`, the turn is stopped and that text is sent next.
    Deny {
        instead: Option<String>,
    },
    /// Closes the card of a request that was refused for want of a role.
    Close,
}

#[derive(Debug, Clone, Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum QueueEdit {
    BeginEditing,
    /// Keeps what has been typed so far. The message itself doesn't change.
    Type {
        text: String,
    },
    /// Gives the message this text, and ends the edit.
    Save {
        text: String,
    },
    CancelEditing,
    Remove,
    Move {
        to: usize,
    },
    /// Stops the running turn, and sends this message next.
    SendNow,
}
