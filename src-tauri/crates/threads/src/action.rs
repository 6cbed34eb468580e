//! What the user can do to a thread.

use std::collections::BTreeMap;

use sightline_model::{
    Answers, AttachmentId, Chip, Comment, Error, Pair, Place, ProjectId, ProjectPath, Result,
    checked_title,
};
use sightline_prompt::Upload;
use sightline_store as store;

use crate::approval::Decision;
use crate::observer::ThreadEvent;
use crate::queue::QueueEdit;
use crate::reconnect::Redial;
use crate::task::Thread;

pub enum Action {
    Rename(String),
    /// It is in front of the user.
    Seen,
    PastePath(ProjectPath),
    ContinueInChat,
    /// For a terminal that hasn't started.
    SetVariables(BTreeMap<String, String>),
    /// For the agent, with the next message.
    Note(String),
    /// Puts the thread into the archive or takes it out, and marks it as read.
    SetArchived(bool),
    /// Moves a chat in which nothing has been said to another project, and stops its agent.
    MoveToProject(ProjectId),

    // Only in a chat.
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
    Choose {
        id: String,
        value: String,
    },
    Attach(Upload),
    Detach(AttachmentId),
    /// Starts the agent ahead of a message.
    Wake,
    /// Something that the agent lacked may be there now.
    Recheck,
    Send {
        text: String,
        view: Option<Vec<Pair>>,
    },
    Resend {
        position: u32,
        text: String,
        view: Option<Vec<Pair>>,
    },
    Comment(Comment),
    EditQueued(String, QueueEdit),
    ResumeQueue,
    Retry,
    CarryOn,
    Stop,
    Answer {
        position: u32,
        decision: Decision,
    },
    SetEnvironment(Option<String>),
    /// By the names that a link has for the parts.
    SetContext(BTreeMap<String, String>),
    DismissLeftOut,
    /// Without answers, the question is skipped.
    AnswerQuestion {
        position: u32,
        answers: Option<Answers>,
    },
    ContinueInTerminal,
}

impl Thread {
    pub(crate) async fn act(&mut self, action: Action) -> Result<()> {
        let is_chat = self.record.place == Place::Chat && self.record.parent.is_none();
        let sends = matches!(
            action,
            Action::Send { .. } | Action::Resend { .. } | Action::Retry | Action::CarryOn
        );
        match action {
            Action::Rename(title) => self.record.title = Some(checked_title(&title)?),
            Action::Seen => self.record.unread = false,
            Action::PastePath(path) => self.paste_path(path).await?,
            Action::ContinueInChat => self.continue_in_chat().await?,
            Action::SetVariables(variables) => self.variables = variables,
            Action::Note(note) => self.note(note),
            Action::SetArchived(archived) => {
                self.record.unread = false;
                let id = self.record.id.clone();
                self.services
                    .store
                    .run(move |db| store::threads::set_archived(db, &id, archived))
                    .await?;
            }
            Action::MoveToProject(project) => {
                if self.transcript.len() > 0 || self.record.session.is_some() || !is_chat {
                    return Err(Error::ThreadBegun);
                }
                let id = self.record.id.clone();
                self.record.project = self
                    .services
                    .store
                    .run(move |db| {
                        store::threads::set_project(db, &id, project)?;
                        store::projects::get(db, project)
                    })
                    .await?;
                self.link = None;
                self.guardrails = None;
                self.untrusted.clear();
                self.services.observer.emit(ThreadEvent::SummaryChanged);
            }

            _ if !is_chat => return Err(Error::ThreadNotChat),
            Action::SetDraft(text) => self.record.draft = text,
            Action::BeginRewording(position) => self.begin_rewording(position).await?,
            Action::SetRewording(position, text) => self.set_rewording(position, text),
            Action::SetCardDraft(position, fields) => self.set_card_draft(position, fields),
            Action::AddChip(chip) => self.record.chips.add(chip),
            Action::RemoveChip(path) => self.record.chips.remove(&path),
            Action::Pin(path, pinned) => self.record.chips.pin(&path, pinned),
            Action::ChooseAgent(id) => self.choose_agent(id).await?,
            Action::ChooseMode(mode) => self.choose_mode(mode)?,
            Action::Choose { id, value } => self.choose(id, value),
            Action::Attach(upload) => self.attach(upload).await?,
            Action::Detach(id) => self.detach(&id),
            Action::Wake => {
                self.redial = Redial::default();
                self.services.history.prepare(self.record.project.root());
                self.wake().await;
            }
            Action::Recheck => self.recheck().await,
            Action::Send { text, view } => self.send(text, view).await?,
            Action::Resend { position, text, view } => self.resend(position, text, view).await?,
            Action::Comment(comment) => self.comment(comment)?,
            Action::EditQueued(id, edit) => self.edit_queued(id, edit)?,
            Action::ResumeQueue => self.hold.paused = false,
            Action::Retry => self.retry().await?,
            Action::CarryOn => self.carry_on().await?,
            Action::Stop => self.stop(),
            Action::Answer { position, decision } => {
                let answered = self.answer(position, decision).await;
                if answered.is_ok() {
                    self.record.drafts.cards.remove(&position);
                }
                // A refused answer may still have rated the card anew.
                return answered.and(self.commit().await);
            }
            Action::SetEnvironment(id) => self.set_environment(id).await?,
            Action::SetContext(parts) => self.set_context(parts).await?,
            Action::DismissLeftOut => self.record.subject.left_out.clear(),
            Action::AnswerQuestion { position, answers } => {
                self.answer_question(position, answers).await?;
                self.record.drafts.cards.remove(&position);
            }
            Action::ContinueInTerminal => self.continue_in_terminal().await?,
        }
        if !sends {
            return self.commit().await;
        }
        // The message is stored and on its way. An error now would put it back in the composer too.
        self.commit_unasked().await;
        Ok(())
    }
}
