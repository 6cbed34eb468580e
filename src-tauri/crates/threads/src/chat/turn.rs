//! One turn: its message, how far that has got, and the turn's time limits.
//!
//! Work between prompts is a turn too. An agent can wake by itself, for example when a background
//! command ends, and its sub-agents can work on after it has answered. Such a turn is unprompted.
//! It ends with the agent's own mark where the catalogue knows one, and otherwise when all has been
//! quiet for a while.

use agent_client_protocol::v1::schema::ContentBlock;
use sightline_acp::Quirks;
use sightline_model::{
    AgentSession, Entry, Message, QueuedMessage, SentContext, title_from_message,
};
use sightline_prompt::build_block;
use sightline_store::turns::TurnWrite;

use crate::agent::work_sign::WorkSign;
use crate::data::ThreadData;
use crate::data::session::SessionState;
use crate::data::transcript::Transcript;

/// The agent has this long to obey Stop.
const SECONDS_TO_STOP: u32 = 5;
const QUIET_SECONDS: u32 = 3;
const QUIET_SECONDS_AFTER_STOP: u32 = 2;
/// A model can think for long without a word, and an agent with an end mark says when it is done.
const QUIET_SECONDS_BEFORE_MARK: u32 = 60;

/// Times in seconds are the connection's age.
pub(crate) struct Turn {
    /// The position of the user's message, or of the notice that the agent has woken.
    position: u32,
    /// Milliseconds since 1970.
    started_at: i64,
    /// `None` if the agent woke by itself.
    message: Option<(Message, MessageOrigin)>,
    phase: Phase,
    /// ACP has no receipt for a prompt. The agent's first output, or a normal end, stands for one.
    unconfirmed: Option<Delivery>,
    /// This is set once no answer to a prompt is still to come.
    unprompted: Option<Unprompted>,
    /// The agent has said that its last words are an error.
    ends_in_error: bool,
    /// Why the agent is trying to reach its model again.
    retry_reason: Option<String>,
    /// The agent has been started anew for this turn, so that it lists its tools again.
    has_restarted: bool,
}

/// Where a message came from, and goes back to if it doesn't get through.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum MessageOrigin {
    Composer,
    /// The message had this id in the queue.
    Queue(String),
    /// The message repeats an earlier one, and stays in the transcript whatever happens.
    Transcript,
    /// The message asks the agent to go on, and stays too. An agent that has forgotten the
    /// conversation can't do that, so the user is then offered the summary to send.
    Interruption {
        summary: String,
    },
}

enum Phase {
    /// The message waits for the agent or for the first snapshot.
    Starting {
        attachments: Vec<ContentBlock>,
    },
    Working {
        last_heard: u32,
    },
    Stopping {
        since: u32,
    },
}

/// What the agent will know once it has received the prompt.
struct Delivery {
    sent_context: SentContext,
    notes: Vec<String>,
}

struct Unprompted {
    /// The position in the transcript at which the unprompted work began.
    from: u32,
    last_sign: u32,
    expects_mark: bool,
}

impl Turn {
    pub fn prompted(
        position: u32,
        started_at: i64,
        message: Message,
        origin: MessageOrigin,
        attachments: Vec<ContentBlock>,
    ) -> Self {
        let phase = Phase::Starting { attachments };
        Self { message: Some((message, origin)), ..Self::new(position, started_at, phase) }
    }

    /// A turn with no message, in which the agent is at work already.
    pub fn unprompted(position: u32, started_at: i64, now: u32) -> Self {
        let mut turn = Self::new(position, started_at, Phase::Working { last_heard: now });
        turn.continue_unprompted(position + 1, now);
        turn
    }

    fn new(position: u32, started_at: i64, phase: Phase) -> Self {
        Self {
            position,
            started_at,
            message: None,
            phase,
            unconfirmed: None,
            unprompted: None,
            ends_in_error: false,
            retry_reason: None,
            has_restarted: false,
        }
    }

    pub fn position(&self) -> u32 {
        self.position
    }

    pub fn message(&self) -> Option<&Message> {
        self.message.as_ref().map(|(message, _)| message)
    }

    pub fn origin(&self) -> Option<&MessageOrigin> {
        self.message.as_ref().map(|(_, origin)| origin)
    }

    /// Whether the message has yet to be handed to the agent.
    pub fn is_starting(&self) -> bool {
        matches!(self.phase, Phase::Starting { .. })
    }

    /// Whether the agent may be started anew before it gets the message. This holds only once.
    pub fn take_restart(&mut self) -> bool {
        self.is_starting() && !std::mem::replace(&mut self.has_restarted, true)
    }

    pub fn is_stopping(&self) -> bool {
        matches!(self.phase, Phase::Stopping { .. })
    }

    /// Whether the agent is known to have the message.
    pub fn is_delivered(&self) -> bool {
        !self.is_starting() && self.unconfirmed.is_none()
    }

    pub fn is_unprompted(&self) -> bool {
        self.unprompted.is_some()
    }

    pub fn ends_in_error(&self) -> bool {
        self.ends_in_error
    }

    pub fn mark_ends_in_error(&mut self) {
        self.ends_in_error = true;
    }

    pub fn retry_reason(&self) -> Option<&str> {
        self.retry_reason.as_deref()
    }

    pub fn set_retry_reason(&mut self, reason: Option<String>) {
        self.retry_reason = reason;
    }

    /// Builds the prompt of a starting turn, which counts as sent from here on. The user's entry
    /// records what goes with it. `session` is the session that gets the prompt, as it stands before.
    pub fn take_prompt(
        &mut self,
        data: &mut ThreadData,
        session: AgentSession,
        shares_view: bool,
        now: u32,
    ) -> Option<Vec<ContentBlock>> {
        let (Phase::Starting { attachments }, Some((message, _))) =
            (&mut self.phase, &self.message)
        else {
            return None;
        };
        let mut sent_context = session.sent_context.clone();
        let mut notes = data.session.notes().to_vec();
        let hidden =
            build_block(&mut sent_context, message, shares_view, &data.header.subject, &mut notes);
        // A block takes all of the notes or, with a slash command, none.
        let sent_notes = if notes.is_empty() { data.session.notes().to_vec() } else { Vec::new() };
        if let Some(Entry::User(sent)) = data.transcript.edit(self.position) {
            if !shares_view || hidden.alone {
                sent.view = None;
            }
            sent.hidden.clone_from(&hidden.block);
            sent.unchanged = hidden.unchanged;
        }
        let row =
            TurnWrite::SetSession { session: session.id, sent_context: Some(session.sent_context) };
        data.transcript.log_turn(row);

        let mut blocks = vec![ContentBlock::from(message.text.clone())];
        blocks.append(attachments);
        blocks.extend(hidden.block.map(ContentBlock::from));
        self.unconfirmed = Some(Delivery { sent_context, notes: sent_notes });
        self.phase = Phase::Working { last_heard: now };
        Some(blocks)
    }

    /// Notes that the agent has the prompt. From here on the message stays in the transcript, and
    /// the thread stays with the agent's session `id`.
    pub fn confirm_delivery(&mut self, session: &mut SessionState, id: &str) {
        if let Some(Delivery { sent_context, notes }) = self.unconfirmed.take() {
            session.confirm_delivery(AgentSession { id: id.to_owned(), sent_context }, &notes);
        }
    }

    /// Takes a message that didn't get through out of the transcript, if it has a place to go back
    /// to. Returns that place.
    pub fn give_back(self, data: &mut ThreadData) -> Option<MessageOrigin> {
        let (message, origin) = self.message?;
        let its_title = title_from_message(&message.text);
        match &origin {
            MessageOrigin::Transcript | MessageOrigin::Interruption { .. } => return None,
            MessageOrigin::Composer => data.composer.put_back(message),
            MessageOrigin::Queue(id) => {
                data.queue.push_front(QueuedMessage { id: id.clone(), message })
            }
        }
        data.transcript.withdraw_turn(self.position);
        if self.position == 0 && data.header.title == its_title {
            data.header.title = None;
        }
        Some(origin)
    }

    /// Lets `insert` add entries in front of this turn, which must not have been sent yet.
    pub fn insert_before(&mut self, data: &mut ThreadData, insert: impl FnOnce(&mut ThreadData)) {
        let entries = data.transcript.withdraw_turn(self.position);
        insert(data);
        self.position = data.transcript.len();
        let at = Some(self.started_at);
        data.transcript.log_turn(TurnWrite::Begin { position: self.position, prompted: true, at });
        for entry in entries {
            data.transcript.push(entry);
        }
    }

    pub fn begin_stopping(&mut self, now: u32) {
        self.phase = Phase::Stopping { since: now };
    }

    /// Whether the agent has had its time to obey Stop.
    pub fn ignores_stop(&self, now: u32) -> bool {
        matches!(self.phase, Phase::Stopping { since } if now > since + SECONDS_TO_STOP)
    }

    pub fn end_silence(&mut self, now: u32) {
        if let Phase::Working { last_heard } = &mut self.phase {
            *last_heard = now;
        }
    }

    /// Seconds since the last sign of life, or `None` unless the agent is meant to be working.
    pub fn silent_seconds(&self, now: u32) -> Option<u32> {
        match self.phase {
            Phase::Working { last_heard } => Some(now.saturating_sub(last_heard)),
            _ => None,
        }
    }

    /// Keeps the turn open although no prompt's answer will end it. Its next entry is at `from`.
    pub fn continue_unprompted(&mut self, from: u32, now: u32) {
        self.unprompted = Some(Unprompted { from, last_sign: now, expects_mark: false });
    }

    pub fn note_work_sign(&mut self, sign: WorkSign, quirks: &Quirks, now: u32) {
        let Some(unprompted) = &mut self.unprompted else { return };
        unprompted.last_sign = now;
        match sign {
            WorkSign::StartMark => unprompted.expects_mark = true,
            WorkSign::EndMark => unprompted.expects_mark = false,
            WorkSign::Words | WorkSign::Call | WorkSign::Request
                if quirks.own_turn_starts.is_none() =>
            {
                unprompted.expects_mark = quirks.own_turn_ends.is_some();
            }
            _ => {}
        }
    }

    /// Whether the turn is unprompted, has no call of its own open, and has been quiet for long
    /// enough to end.
    pub fn has_gone_quiet(&self, transcript: &Transcript, now: u32) -> bool {
        let Some(unprompted) = &self.unprompted else { return false };
        if self.is_stopping() {
            return now >= unprompted.last_sign + QUIET_SECONDS_AFTER_STOP;
        }
        let limit = if unprompted.expects_mark { QUIET_SECONDS_BEFORE_MARK } else { QUIET_SECONDS };
        let mut calls = transcript.calls().take_while(|(position, _)| *position >= unprompted.from);
        now >= unprompted.last_sign + limit && !calls.any(|(_, call)| call.is_open())
    }
}

#[cfg(test)]
mod tests {
    use sightline_acp::catalogue;
    use sightline_model::{ToolCall, ToolState, TranscriptPage};

    use super::*;

    #[test]
    fn an_unprompted_turn_ends_after_a_quiet_in_which_no_call_is_open() {
        let mut transcript = Transcript::new(TranscriptPage { start: 1, entries: Vec::new() });
        let mut turn = Turn::unprompted(0, 0, 100);
        turn.note_work_sign(WorkSign::Words, catalogue::quirks_of(""), 101);
        assert!(!turn.has_gone_quiet(&transcript, 103));
        assert!(turn.has_gone_quiet(&transcript, 104));

        let position = transcript.put_call(None, ToolCall::default());
        assert!(!turn.has_gone_quiet(&transcript, 999));
        transcript.set_call_state(position, ToolState::Done);
        assert!(turn.has_gone_quiet(&transcript, 999));
    }

    #[test]
    fn a_stopping_turn_is_not_silent_but_has_a_deadline() {
        let mut turn = Turn::unprompted(0, 0, 100);
        assert_eq!(turn.silent_seconds(130), Some(30));

        turn.begin_stopping(130);

        assert_eq!(turn.silent_seconds(135), None);
        assert!(!turn.ignores_stop(135));
        assert!(turn.ignores_stop(136));
    }
}
