//! Sending a message again: after a turn has failed or was cut short, or with new words.

use sightline_locale::say;
use sightline_model::{
    Activity, Chips, Entry, Error, Message, Notice, Pair, Result, Sent, Sight, check_text,
    is_slash_command,
};
use sightline_prompt::quoted_start;

use crate::task::Thread;
use crate::turn::Origin;

impl Thread {
    /// Sends the message that failed again, and nothing else. If its tools have run, they would run
    /// twice, so the agent is asked to go on instead.
    pub(crate) async fn retry(&mut self) -> Result<()> {
        match self.unanswered_ending()? {
            Entry::Failure { returned: true, .. } => return self.send_returned().await,
            Entry::Failure { requeued: true, .. } => {
                self.hold.paused = false;
                return Ok(());
            }
            _ => {}
        }
        if self.transcript.tools_ran() {
            return self.ask_to_go_on().await;
        }
        let last = self.transcript.backwards().find_map(|(_, entry)| match entry {
            Entry::User(sent) => Some(again(sent)),
            _ => None,
        });
        self.begin(last.ok_or(Error::NothingToRetry)?, Origin::Transcript).await
    }

    /// The entry that offers Retry or Continue. The offer stands only until the next turn begins,
    /// so taking it twice sends once.
    fn unanswered_ending(&self) -> Result<&Entry> {
        if self.turn.is_some() {
            return Err(Error::ThreadBusy);
        }
        let offers = |entry: &&Entry| {
            matches!(entry, Entry::Failure { .. } | Entry::Notice { notice: Notice::StepLimit })
        };
        self.transcript.last().filter(offers).ok_or(Error::NothingToRetry)
    }

    /// An agent can't be wound back, so it gets the new words as a new message, and is told why.
    /// This uses up the open rewording, so asking twice sends once.
    pub(crate) async fn resend(
        &mut self,
        position: u32,
        text: String,
        view: Option<Vec<Pair>>,
    ) -> Result<()> {
        check_text(&text)?;
        if !self.record.drafts.rewordings.contains_key(&position) {
            return Err(Error::NothingToRetry);
        }
        let sent = self.sent_at(position).await?;
        let mut message = self.compose(text, view).await;
        if !is_slash_command(&message.text) {
            message = Message { text: message.text, sight: message.sight, ..again(&sent) };
        }
        let before = self.record.clone();
        self.record.drafts.rewordings.remove(&position);
        self.note(format!(
            "This message is the user's new wording of their earlier one, which began {}. It replaces that one.",
            quoted_start(&sent.text)
        ));
        self.begin(message, Origin::Transcript).await.inspect_err(|_| self.record = before)
    }

    /// After an interruption. An agent that had begun would start over if it got the message again.
    pub(crate) async fn carry_on(&mut self) -> Result<()> {
        let came_back = matches!(
            self.unanswered_ending()?,
            Entry::Failure { returned: true, .. } | Entry::Failure { requeued: true, .. }
        );
        let said = |entry: &Entry| matches!(entry, Entry::Reply { .. } | Entry::Thought { .. });
        let answered = self.transcript.this_turn().any(|(_, entry)| said(entry));
        if answered && !came_back && self.record.session.is_some() {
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
    pub(crate) fn offer_summary(&mut self, position: u32, text: String) {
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
        ..Message::default()
    }
}
