//! A turn's life: from the user's message to the agent's work on it. `ending` has how it ends.

use std::collections::BTreeMap;

use agent_client_protocol::v1::schema::ContentBlock;
use sightline_acp::{Inquiry, Order, Permission};
use sightline_model::{
    Activity, Attachment, Entry, Error, Message, Notice, Result, Sent, Session, Sight, Told,
    title_from,
};
use sightline_prompt::{attachment_block, build_block};
use sightline_store as store;

use crate::approval::Approval;
use crate::reconnect::Redial;
use crate::task::Thread;
use crate::unprompted::Unprompted;

/// With no tool call open. A command can be silent for as long as it likes.
pub(crate) const SILENCE_MINUTES: u32 = 10;
const SILENCE_SHOWN_SECONDS: u32 = 10;
const SECONDS_TO_STOP: u32 = 5;

pub(crate) struct Turn {
    /// Of the user's message in the transcript, or of the notice that the agent has woken.
    pub position: u32,
    pub message: Message,
    pub origin: Origin,
    /// The message's attachments, until they are sent.
    contents: Vec<ContentBlock>,
    /// What the conversation will know once it has the message.
    told: Told,
    /// The notes that went with it.
    notes: Vec<String>,
    phase: Phase,
    /// ACP has no receipt. The agent's first output, or a normal end, stands for one.
    pub received: bool,
    /// The cards that wait, by their position.
    pub approvals: BTreeMap<u32, Approval>,
    pub questions: BTreeMap<u32, Box<Inquiry>>,
    pub stalled: BTreeMap<u32, Permission>,
    /// The agent has said that its last words are an error.
    pub fails: bool,
    /// Why the agent is trying to reach its model again.
    pub retrying: Option<String>,
    /// No answer to a prompt is still to come.
    pub unprompted: Option<Unprompted>,
    _awake: Box<dyn Send + Sync>,
}

/// Where a message came from, and goes back to if it doesn't get through.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Origin {
    Composer,
    /// With its id there.
    Queue(String),
    /// It is retried, and stays where it is.
    Transcript,
    /// It asks the agent to go on, and stays too.
    Interruption {
        summary: String,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Prompted { heard: u32 },
    Stopping { since: u32 },
}

impl Turn {
    fn new(position: u32, message: Message, origin: Origin, awake: Box<dyn Send + Sync>) -> Self {
        Self {
            position,
            message,
            origin,
            contents: Vec::new(),
            told: Told::default(),
            notes: Vec::new(),
            phase: Phase::Starting,
            received: false,
            approvals: BTreeMap::new(),
            questions: BTreeMap::new(),
            stalled: BTreeMap::new(),
            fails: false,
            retrying: None,
            unprompted: None,
            _awake: awake,
        }
    }

    /// A turn with no message, in which the agent is at work already.
    pub fn unprompted(position: u32, now: u32, awake: Box<dyn Send + Sync>) -> Self {
        let turn = Self::new(position, Message::default(), Origin::Transcript, awake);
        Self { phase: Phase::Prompted { heard: now }, received: true, ..turn }
    }

    /// Whether its message has yet to be handed to the agent.
    pub fn is_starting(&self) -> bool {
        self.phase == Phase::Starting
    }

    pub fn waits(&self) -> bool {
        !(self.approvals.is_empty() && self.questions.is_empty() && self.stalled.is_empty())
    }

    pub fn is_stopping(&self) -> bool {
        matches!(self.phase, Phase::Stopping { .. })
    }
}

impl Thread {
    /// Nothing changes, and no agent hears of the message, unless it could be saved.
    pub(crate) async fn begin(&mut self, message: Message, origin: Origin) -> Result<()> {
        if self.turn.is_some() {
            return Err(Error::ThreadBusy);
        }
        self.conclude().await;
        self.look_at_settings_again().await;
        let contents = self.contents_of(message.attachments.clone()).await?;
        let before = (self.record.clone(), self.transcript.clone());
        if let Some(Entry::Failure { returned, requeued, .. }) = self.transcript.last()
            && (*returned || *requeued)
        {
            self.transcript.truncate(self.transcript.len() - 1);
        }
        self.transcript.close_refusals(None);
        self.record.subject.left_out.clear();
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
        let first_question = self.lasting_questions.keys().next();
        self.transcript.release_before(first_question.copied().unwrap_or(position));

        let awake = self.services.observer.stay_awake();
        self.turn = Some(Turn { contents, ..Turn::new(position, message, origin, awake) });
        self.start_recording(position, true);
        self.redial = Redial::default();
        self.wake().await;
        Ok(())
    }

    async fn contents_of(&mut self, attachments: Vec<Attachment>) -> Result<Vec<ContentBlock>> {
        if attachments.is_empty() {
            return Ok(Vec::new());
        }
        let read = move |db: &_| {
            let content =
                |it: &Attachment| Ok(attachment_block(it, &store::attachments::get(db, &it.id)?));
            attachments.iter().map(content).collect()
        };
        self.services.store.run(read).await
    }

    /// Hands the turn's message to the agent, once that is ready and the first snapshot has been
    /// waited for. The eye is obeyed as it is now.
    pub(crate) fn prompt(&mut self) {
        if self.turn.is_some()
            && self.ready().is_some()
            && let Err(refusal) = self.check_asking()
        {
            return self.fail(refusal);
        }
        self.watch_unless_asked();
        let (Some(turn), Some(ready)) = (&self.turn, self.ready()) else { return };
        if !turn.is_starting() || !self.may_prompt() {
            return;
        }
        if let Err(refusal) = ready.accepts.check(&turn.message.attachments) {
            return self.fail(refusal);
        }
        if !self.session_is_live() {
            if let Origin::Interruption { summary } = &turn.origin {
                return self.offer_summary(turn.position, summary.clone());
            }
            let (may_not_ask, left_out) = (ready.may_not_ask, ready.servers_left_out.clone());
            self.transcript.warn_of(left_out);
            if self.record.session.is_some() {
                self.transcript.notice(Notice::Forgotten);
            }
            if may_not_ask {
                self.transcript.notice(Notice::MayNotAsk);
            }
        }

        // Not sooner, so that nothing comes between a failure and the user's answer to it.
        let ready = self.link.as_mut().and_then(|link| link.ready.as_mut());
        let failed = ready.map(|ready| std::mem::take(&mut ready.choices_failed));
        self.transcript.warn_of(failed.into_iter().flatten().map(|(_, why)| why));

        let (told, eye_on) = (self.told(), self.eye_on());
        let (Some(turn), Some(link)) = (&mut self.turn, &mut self.link) else { return };
        (turn.told, link.prompted, link.volume) = (told, true, Default::default());
        let mut untold = self.record.notes.clone();
        let hidden =
            build_block(&mut turn.told, &turn.message, eye_on, &self.record.subject, &mut untold);
        turn.notes = if untold.is_empty() { self.record.notes.clone() } else { Vec::new() };
        if let Some(Entry::User(sent)) = self.transcript.edit(turn.position) {
            sent.view.take_if(|_| !eye_on || hidden.alone);
            sent.hidden.clone_from(&hidden.block);
            sent.unchanged = hidden.unchanged;
        }
        let mut blocks = vec![ContentBlock::from(turn.message.text.clone())];
        blocks.append(&mut turn.contents);
        blocks.extend(hidden.block.map(ContentBlock::from));
        link.connection.order(Order::Prompt(blocks));
        turn.phase = Phase::Prompted { heard: link.connection.age() };
        self.refresh_activity();
    }

    /// From here on the message stays in the transcript, and the thread with this session.
    pub(crate) fn receive(&mut self) {
        let Some(id) = self.ready().map(|ready| ready.session.clone()) else { return };
        if let Some(turn) = self.turn.as_mut().filter(|turn| !turn.received && !turn.is_starting())
        {
            turn.received = true;
            self.record.notes.retain(|note| !turn.notes.contains(note));
            self.record.session = Some(Session { id, told: turn.told.clone() });
        }
    }

    pub(crate) fn stop(&mut self) {
        self.drop_held();
        let Some(turn) = &mut self.turn else { return self.dismiss_lasting_questions() };
        match (turn.phase, &self.link) {
            (Phase::Starting, _) | (_, None) => {
                // An agent that is ready has heard nothing of the message, and can stay.
                self.link.take_if(|link| link.ready.is_none());
                if self.end_turn(Activity::Idle, true).is_none() {
                    self.transcript.notice(Notice::Stopped);
                }
            }
            (Phase::Prompted { .. }, Some(link)) => {
                link.connection.order(Order::Cancel);
                // Cancelling a session spares the sub-agents that it runs in the background.
                for session in link.subagents.running() {
                    link.connection.order(Order::CancelSubagent(session.clone()));
                }
                turn.phase = Phase::Stopping { since: link.connection.age() };
                let approvals = std::mem::take(&mut turn.approvals).into_keys();
                let approvals = approvals.chain(std::mem::take(&mut turn.stalled).into_keys());
                for position in approvals.chain(std::mem::take(&mut turn.questions).into_keys()) {
                    self.transcript.cancel(position);
                }
                self.refresh_activity();
            }
            (Phase::Stopping { .. }, _) => {}
        }
        self.pause_queue();
    }

    /// Follows any sign of life in a turn, so it also ends a silence.
    pub(crate) fn refresh_activity(&mut self) {
        let (now, is_ready) = (self.now(), self.ready().is_some());
        let Some(turn) = &mut self.turn else { return };
        if let Some(recorder) = &mut self.recorder {
            recorder.recording.set_card_waits(!turn.approvals.is_empty());
        }
        self.record.activity = match &mut turn.phase {
            Phase::Starting if is_ready => Activity::Working,
            Phase::Starting if self.untrusted.is_empty() => Activity::Starting,
            Phase::Starting => Activity::Waiting,
            Phase::Stopping { .. } => Activity::Stopping,
            Phase::Prompted { heard } => {
                *heard = now;
                if turn.waits() { Activity::Waiting } else { Activity::Working }
            }
        };
    }

    pub(crate) fn silence_to_show(&self) -> Option<u32> {
        self.silence().filter(|seconds| *seconds >= SILENCE_SHOWN_SECONDS)
    }

    /// Waiting for the user is none.
    fn silence(&self) -> Option<u32> {
        match self.turn.as_ref().filter(|turn| !turn.waits())?.phase {
            Phase::Prompted { heard } => Some(self.now().saturating_sub(heard)),
            _ => None,
        }
    }

    pub(crate) fn is_overdue(&self) -> bool {
        if let Some(Turn { phase: Phase::Stopping { since }, .. }) = &self.turn {
            return self.now() > since + SECONDS_TO_STOP;
        }
        self.silence() >= Some(SILENCE_MINUTES * 60)
            && !self.transcript.calls().any(|(_, call)| call.is_open())
            && !self.link.as_ref().is_some_and(|link| link.subagents.have_open_calls())
    }
}
