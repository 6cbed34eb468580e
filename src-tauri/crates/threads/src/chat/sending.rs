//! The ways in which a message gets to a turn: from the composer, the queue or the transcript.
//!
//! In each of them, nothing changes and no agent hears of the message unless it could be saved.

use sightline_model::{
    Entry, Error, Message, QueuedMessage, Result, UserMessage, ViewField, check_message_text,
    is_slash_command,
};
use sightline_prompt::{quoted_start, with_comments};
use sightline_store as store;

use crate::agent::link::AgentLink;
use crate::chat::retry::{RetryPlan, repeat};
use crate::chat::turn::MessageOrigin;
use crate::chat::turn_runner::TurnRunner;
use crate::chat::turn_start;
use crate::context::ThreadContext;
use crate::observer::Caller;
use crate::preview::compose;
use crate::summary::summarise;

pub(crate) struct Sending<'a> {
    cx: &'a mut ThreadContext,
    link: &'a mut AgentLink,
    turns: &'a mut TurnRunner,
}

impl<'a> Sending<'a> {
    pub fn new(
        cx: &'a mut ThreadContext,
        link: &'a mut AgentLink,
        turns: &'a mut TurnRunner,
    ) -> Self {
        Self { cx, link, turns }
    }

    async fn begin(&mut self, message: Message, origin: MessageOrigin) -> Result<()> {
        turn_start::begin(self.cx, self.link, self.turns, message, origin).await
    }

    /// Sends `text` with what the composer holds, or queues it if it has to wait.
    pub async fn send(
        &mut self,
        caller: &Caller,
        text: String,
        view: Option<Vec<ViewField>>,
    ) -> Result<()> {
        let comments =
            if is_slash_command(&text) { &[][..] } else { self.cx.data.composer.comments() };
        let text = with_comments(&text, comments, caller.language);
        check_message_text(&text)?;
        let message = compose(self.cx, &caller.device, text, view).await;
        if !is_slash_command(&message.text) {
            self.cx.data.options.check_attachments(&message.attachments)?;
        }
        let taken = self.cx.data.composer.take_sent(&message, caller.client);
        let sent = if self.turns.is_idle() && !self.cx.data.queue.holds_up_new_messages() {
            self.begin(message, MessageOrigin::Composer).await
        } else {
            self.enqueue(message).await
        };
        if sent.is_err() {
            self.cx.data.composer.roll_back(taken);
        }
        sent
    }

    async fn enqueue(&mut self, message: Message) -> Result<()> {
        self.cx.data.queue.push_back(message)?;
        let saved = self.cx.flush.save(&mut self.cx.data).await;
        if saved.is_err() {
            self.cx.data.queue.pop_back();
        }
        saved
    }

    /// Begins a turn with the first queued message, if its time has come.
    pub async fn send_next_queued(&mut self) -> Result<()> {
        if !self.turns.is_idle() {
            return Ok(());
        }
        let Some(queued) = self.cx.data.queue.pop_ready() else { return Ok(()) };
        let QueuedMessage { id, message } = queued.clone();
        let sent = self.begin(message, MessageOrigin::Queue(id)).await;
        if sent.is_err() {
            self.cx.data.queue.push_front(queued);
            self.cx.data.queue.pause();
        }
        sent
    }

    /// Sends the new words of the message at `position`. An agent can't be wound back, so it gets
    /// them as a new message, and is told why. This uses up the open rewording, so asking twice
    /// sends once.
    pub async fn resend(
        &mut self,
        caller: &Caller,
        position: u32,
        text: String,
        view: Option<Vec<ViewField>>,
    ) -> Result<()> {
        check_message_text(&text)?;
        if !self.cx.data.composer.rewordings().contains_key(&position) {
            return Err(Error::NothingToRetry);
        }
        let earlier = stored_message(self.cx, position).await?;
        let note = format!(
            "This message is the user's new wording of their earlier one, which began {}. It replaces that one.",
            quoted_start(&earlier.text)
        );
        let mut message = compose(self.cx, &caller.device, text, view).await;
        if !is_slash_command(&message.text) {
            let earlier = repeat(earlier, message.device);
            message = Message { text: message.text, sight: message.sight, ..earlier };
        }

        let rewording = self.cx.data.composer.close_rewording(position).unwrap_or_default();
        self.cx.data.session.add_note(note.clone());
        let sent = self.begin(message, MessageOrigin::Transcript).await;
        if sent.is_err() {
            self.cx.data.composer.open_rewording(position, rewording);
            self.cx.data.session.remove_note(&note);
        }
        sent
    }

    /// Carries out Retry or Continue.
    pub async fn retry(&mut self, caller: &Caller, plan: Result<RetryPlan>) -> Result<()> {
        if !self.turns.is_idle() {
            return Err(Error::ThreadBusy);
        }
        let device = caller.device.clone();
        match plan? {
            RetryPlan::SendReturned => {
                let (message, taken) = self.cx.data.composer.take_returned()?;
                let sent = self.begin(message, MessageOrigin::Composer).await;
                if sent.is_err() {
                    self.cx.data.composer.roll_back(taken);
                }
                sent
            }
            RetryPlan::ResumeQueue => {
                self.cx.data.queue.resume();
                Ok(())
            }
            RetryPlan::AskToGoOn => {
                let summary = summarise(self.cx, caller.language).await?;
                let text = caller.language.translate("continue-message", &[]);
                let message = Message { text, device, ..Message::default() };
                self.begin(message, MessageOrigin::Interruption { summary }).await
            }
            RetryPlan::SendAgain(sent) => {
                self.begin(repeat(*sent, device), MessageOrigin::Transcript).await
            }
        }
    }
}

/// Reads the user's message at `position` from the database.
pub(crate) async fn stored_message(cx: &ThreadContext, position: u32) -> Result<UserMessage> {
    let id = cx.data.header.id.clone();
    let read = move |db: &_| store::entries::page(db, &id, position.saturating_add(1), 1);
    let mut page = cx.services.store.run(read).await?;
    match page.entries.pop() {
        Some(Entry::User(sent)) if page.start == position => Ok(*sent),
        _ => Err(Error::NothingToRetry),
    }
}
