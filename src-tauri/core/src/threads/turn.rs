//! A turn's life: from the user's message to the agent's work on it. `ending` has how it ends.

use std::collections::BTreeMap;
use std::time::Duration;

use agent_client_protocol::v1::schema::ContentBlock;
use tokio::time::Instant;

use super::record::title_from;
use super::task::Thread;
use super::{Activity, Entry, Notice, Sent, Session, ToolState};
use crate::agents::{Order, Permission};
use crate::context::{Attachment, Chips, Message, Sight, Told};
use crate::locale::say;
use crate::{Error, Result, store};

/// With no tool call open. A command can be silent for as long as it likes.
pub(super) const SILENCE_LIMIT: Duration = Duration::from_secs(10 * 60);
const TIME_TO_STOP: Duration = Duration::from_secs(5);

pub(super) struct Turn {
    /// Of the user's message in the transcript.
    pub position: u32,
    pub message: Message,
    pub origin: Origin,
    /// The message's attachments, until they are sent.
    contents: Vec<ContentBlock>,
    /// What the conversation will know once it has the message.
    told: Told,
    phase: Phase,
    /// ACP has no receipt. The agent's first output, or a normal end, stands for one.
    pub received: bool,
    /// By the position of their tool call.
    pub approvals: BTreeMap<u32, Permission>,
}

/// Where a message came from, and goes back to if it doesn't get through.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Origin {
    Composer,
    /// With its id there.
    Queue(String),
    /// It is retried, and stays where it is.
    Transcript,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Prompted { deadline: Instant },
    Stopping { deadline: Instant },
}

impl Turn {
    pub fn deadline(&self) -> Option<Instant> {
        match self.phase {
            Phase::Starting => None,
            Phase::Prompted { deadline } | Phase::Stopping { deadline } => Some(deadline),
        }
    }

    pub fn is_stopping(&self) -> bool {
        matches!(self.phase, Phase::Stopping { .. })
    }
}

impl Thread {
    /// Sends the last message again, leaving the composer as it is.
    pub(super) async fn retry(&mut self) -> Result<()> {
        let last = self.transcript.backwards().find_map(|(_, entry)| match entry {
            Entry::User(sent) => Some(Message {
                text: sent.text.clone(),
                chips: Chips::recorded(&sent.context_files),
                attachments: sent.attachments.clone(),
                sight: sent.view.clone().map_or(Sight::Nothing, Sight::Seen),
            }),
            _ => None,
        });
        self.begin(last.ok_or(Error::MessageEmpty)?, Origin::Transcript).await
    }

    /// After an interruption. An agent that had begun would start over if it got the message again.
    pub(super) async fn carry_on(&mut self) -> Result<()> {
        let since = self.transcript.backwards().map(|(_, entry)| entry);
        let mut since = since.take_while(|entry| !matches!(entry, Entry::User(_)));
        let answered = since.any(|it| !matches!(it, Entry::Failure { .. } | Entry::Notice { .. }));
        drop(since);
        if !answered || self.record.session.is_none() {
            return self.retry().await;
        }
        let message = Message { text: say("continue-message", &[]), ..Message::default() };
        self.begin(message, Origin::Transcript).await
    }

    /// Nothing changes, and no agent hears of the message, unless it could be saved.
    pub(super) async fn begin(&mut self, message: Message, origin: Origin) -> Result<()> {
        if self.turn.is_some() {
            return Err(Error::ThreadBusy);
        }
        let contents = self.contents_of(message.attachments.clone()).await?;
        let before = (self.record.clone(), self.transcript.clone());
        if let Some(Entry::Failure { returned, requeued, .. }) = self.transcript.last()
            && (*returned || *requeued)
        {
            self.transcript.truncate(self.transcript.len() - 1);
        }
        let position = self.transcript.push(Entry::User(Box::new(Sent {
            text: message.text.clone(),
            context_files: message.files(),
            attachments: message.attachments.clone(),
            view: match &message.sight {
                Sight::Seen(view) if self.eye_on() => Some(view.clone()),
                _ => None,
            },
            ..Sent::default()
        })));
        self.record.title = self.record.title.take().or_else(|| title_from(&message.text));
        self.record.activity =
            if self.ready().is_some() { Activity::Working } else { Activity::Starting };
        if let Err(error) = self.save().await {
            (self.record, self.transcript) = before;
            return Err(error);
        }
        self.show();
        self.transcript.release_before(position);

        self.turn = Some(Turn {
            position,
            message,
            origin,
            contents,
            told: Told::default(),
            phase: Phase::Starting,
            received: false,
            approvals: BTreeMap::new(),
        });
        self.wake().await;
        self.prompt();
        Ok(())
    }

    async fn contents_of(&mut self, attachments: Vec<Attachment>) -> Result<Vec<ContentBlock>> {
        if attachments.is_empty() {
            return Ok(Vec::new());
        }
        let read = move |db: &_| {
            let content = |it: &Attachment| Ok(it.content(&store::attachments::get(db, &it.id)?));
            attachments.iter().map(content).collect()
        };
        self.services.store.run(read).await
    }

    /// Hands the turn's message to the agent, if that is ready. The eye is obeyed as it is now.
    pub(super) fn prompt(&mut self) {
        let (Some(turn), Some(ready)) = (&self.turn, self.ready()) else { return };
        if let Err(refusal) = ready.accepts.check(&turn.message.attachments) {
            return self.fail(refusal);
        }
        if !self.session_is_live() {
            let may_not_ask = ready.may_not_ask;
            if self.record.session.is_some() {
                self.transcript.notice(Notice::Forgotten);
            }
            if may_not_ask {
                self.transcript.notice(Notice::MayNotAsk);
            }
        }

        let (told, eye_on) = (self.told(), self.eye_on());
        let (Some(turn), Some(link)) = (&mut self.turn, &mut self.link) else { return };
        (turn.told, link.prompted) = (told, true);
        let hidden = turn.told.tell(&turn.message, eye_on);
        if let Some(Entry::User(sent)) = self.transcript.edit(turn.position) {
            sent.view.take_if(|_| !eye_on || hidden.alone);
            sent.hidden.clone_from(&hidden.block);
            sent.unchanged = hidden.unchanged;
        }
        let mut blocks = vec![ContentBlock::from(turn.message.text.clone())];
        blocks.append(&mut turn.contents);
        blocks.extend(hidden.block.map(ContentBlock::from));
        link.connection.order(Order::Prompt(blocks));
        turn.phase = Phase::Prompted { deadline: Instant::now() + SILENCE_LIMIT };
        self.refresh_activity();
    }

    /// From here on the message stays in the transcript, and the thread with this session.
    pub(super) fn receive(&mut self) {
        let Some(id) = self.ready().map(|ready| ready.session.clone()) else { return };
        if let Some(turn) = self.turn.as_mut().filter(|turn| !turn.received) {
            turn.received = true;
            self.record.session = Some(Session { id, told: turn.told.clone() });
        }
    }

    pub(super) fn stop(&mut self) {
        let (Some(turn), Some(link)) = (&mut self.turn, &self.link) else { return };
        match turn.phase {
            Phase::Starting => {
                self.link = None;
                if self.end_turn(Activity::Idle, true).is_none() {
                    self.transcript.notice(Notice::Stopped);
                }
            }
            Phase::Prompted { .. } => {
                link.connection.order(Order::Cancel);
                turn.phase = Phase::Stopping { deadline: Instant::now() + TIME_TO_STOP };
                for position in std::mem::take(&mut turn.approvals).into_keys() {
                    self.transcript.set_call_state(position, ToolState::Cancelled);
                }
                self.refresh_activity();
            }
            Phase::Stopping { .. } => {}
        }
        self.pause_queue();
    }

    pub(super) fn answer(&mut self, position: u32, allow: bool) -> Result<()> {
        let asked = self.turn.as_mut().and_then(|turn| turn.approvals.remove(&position));
        let permission = asked.ok_or(Error::ApprovalGone)?;
        let allow = allow && permission.can_allow_once();
        permission.answer(allow);
        self.transcript
            .set_call_state(position, if allow { ToolState::Running } else { ToolState::Denied });
        self.refresh_activity();
        Ok(())
    }

    /// Follows any sign of life in a turn, so it also starts the silence limit afresh.
    pub(super) fn refresh_activity(&mut self) {
        let Some(turn) = &mut self.turn else { return };
        self.record.activity = match &mut turn.phase {
            Phase::Starting => Activity::Starting,
            Phase::Stopping { .. } => Activity::Stopping,
            Phase::Prompted { deadline } => {
                *deadline = Instant::now() + SILENCE_LIMIT;
                if turn.approvals.is_empty() { Activity::Working } else { Activity::Waiting }
            }
        };
    }
}
