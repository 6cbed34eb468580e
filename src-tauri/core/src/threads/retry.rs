//! Sending a message again: after a turn has failed or was cut short, or with new words.

use super::task::Thread;
use super::turn::Origin;
use super::{Activity, Entry, Notice, Sent};
use crate::context::{Chips, Message, Pair, Sight, check_text, is_slash_command, quoted_start};
use crate::locale::say;
use crate::{Error, Result, store};

impl Thread {
    /// Sends the last message again, leaving the composer as it is. If its tools have run, they
    /// would run twice, so the agent is asked to go on instead.
    pub(super) async fn retry(&mut self) -> Result<()> {
        if self.transcript.tools_ran() {
            return self.ask_to_go_on().await;
        }
        let last = self.transcript.backwards().find_map(|(_, entry)| match entry {
            Entry::User(sent) => Some(again(sent)),
            _ => None,
        });
        self.begin(last.ok_or(Error::MessageEmpty)?, Origin::Transcript).await
    }

    /// An agent can't be wound back, so it gets the new words as a new message, and is told why.
    pub(super) async fn resend(
        &mut self,
        position: u32,
        text: String,
        view: Option<Vec<Pair>>,
    ) -> Result<()> {
        check_text(&text)?;
        let id = self.record.id.clone();
        let read = move |db: &_| store::entries::page(db, &id, position.saturating_add(1), 1);
        let Some(Entry::User(sent)) = self.services.store.run(read).await?.entries.pop() else {
            return Err(Error::MessageEmpty);
        };
        let mut message = self.compose(text, view).await;
        if !is_slash_command(&message.text) {
            message = Message { text: message.text, sight: message.sight, ..again(&sent) };
        }
        let before = self.record.notes.clone();
        self.note(format!(
            "This message is the user's new wording of their earlier one, which began {}. It replaces that one.",
            quoted_start(&sent.text)
        ));
        self.begin(message, Origin::Transcript).await.inspect_err(|_| self.record.notes = before)
    }

    /// After an interruption. An agent that had begun would start over if it got the message again.
    pub(super) async fn carry_on(&mut self) -> Result<()> {
        let said = |entry: &Entry| matches!(entry, Entry::Reply { .. } | Entry::Thought { .. });
        let answered = self.transcript.this_turn().any(|(_, entry)| said(entry));
        if answered && self.record.session.is_some() {
            return self.ask_to_go_on().await;
        }
        self.retry().await
    }

    async fn ask_to_go_on(&mut self) -> Result<()> {
        let summary = self.summary().await?;
        let message = Message { text: say("continue-message", &[]), ..Message::default() };
        self.begin(message, Origin::Interruption { summary }).await
    }

    /// "Go on" means nothing to an agent that has forgotten, so the user gets a summary to send.
    pub(super) fn offer_summary(&mut self, position: u32, text: String) {
        self.end_turn(Activity::Idle, false);
        self.recorder.iter_mut().for_each(|it| it.worked = false);
        self.transcript.truncate(position);
        self.transcript.notice(Notice::Forgotten);
        self.record.session = None;
        self.put_back(Message { text, ..Message::default() });
    }
}

fn again(sent: &Sent) -> Message {
    Message {
        text: sent.text.clone(),
        chips: Chips::recorded(&sent.context_files),
        attachments: sent.attachments.clone(),
        sight: sent.view.clone().map_or(Sight::Nothing, Sight::Seen),
    }
}
