//! Work between turns is a turn. An agent can wake by itself, for example when a background command
//! ends, and its sub-agents can work on after it has answered.
//!
//! ACP has no word for the start or the end of that. Any new work starts it. It ends with the
//! agent's own mark where the catalogue knows one, and otherwise when all has been quiet for a while.

use std::time::Duration;

use agent_client_protocol::v1::schema::{SessionUpdate, StateUpdate};
use serde_json::{Value, json};
use sightline_acp::{Mark, Report};
use sightline_model::Notice;
use tokio::time::Instant;

use crate::task::Thread;
use crate::turn::Turn;

const QUIET_SECONDS: u32 = 3;
const QUIET_SECONDS_AFTER_STOP: u32 = 2;
/// A model can think for long without a word, and this agent will say when it has finished.
const QUIET_SECONDS_BEFORE_MARK: u32 = 60;
/// What an agent sends this soon after a turn's end is taken for the rest of that turn.
const AFTERMATH: Duration = Duration::from_millis(500);

/// The state of a turn that no prompt's answer will end.
pub(crate) struct Unprompted {
    /// The position in the transcript at which that began.
    from: u32,
    /// The connection's age at the latest sign of work.
    heard: u32,
    expects_mark: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct TurnEnd {
    pub at: Instant,
    pub was_stopped: bool,
}

/// How a report bears on whether the agent is at work.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sign {
    Starts,
    Words,
    Call,
    Request,
    Subagent,
    Ends,
    Other,
}

impl Thread {
    /// Begins a turn at a sign of new work. Says whether the sign ends the one that is running.
    pub(crate) async fn watch_for_work(&mut self, sign: Sign) -> bool {
        if self.turn.is_none() && self.wakes_by(sign) {
            self.begin_unprompted().await;
        }
        let (now, habits) = (self.now(), self.habits());
        let Some(unprompted) = self.turn.as_mut().and_then(|it| it.unprompted.as_mut()) else {
            return false;
        };
        unprompted.heard = now;
        unprompted.expects_mark = match sign {
            Sign::Starts => true,
            Sign::Words | Sign::Call | Sign::Request if habits.own_turn_starts.is_none() => {
                habits.own_turn_ends.is_some()
            }
            Sign::Ends => false,
            _ => unprompted.expects_mark,
        };
        sign == Sign::Ends && !self.subagents_run()
    }

    /// Keeps the turn open, although its prompt has been answered.
    pub(crate) fn go_on_unprompted(&mut self) {
        let unprompted =
            Unprompted { from: self.transcript.len(), heard: self.now(), expects_mark: false };
        if let Some(turn) = &mut self.turn {
            turn.unprompted = Some(unprompted);
        }
    }

    /// Whether the turn is an unprompted one in which nothing is under way any more.
    pub(crate) fn has_gone_quiet(&self) -> bool {
        let Some(turn @ Turn { unprompted: Some(unprompted), .. }) = &self.turn else {
            return false;
        };
        let patience = match (turn.is_stopping(), unprompted.expects_mark) {
            (true, _) => QUIET_SECONDS_AFTER_STOP,
            (false, true) => QUIET_SECONDS_BEFORE_MARK,
            (false, false) => QUIET_SECONDS,
        };
        let mut own_calls =
            self.transcript.calls().take_while(|(position, _)| *position >= unprompted.from);
        let is_busy =
            turn.waits() || !turn.is_stopping() && own_calls.any(|(_, call)| call.is_open());
        !is_busy && !self.subagents_run() && self.now() >= unprompted.heard + patience
    }

    async fn begin_unprompted(&mut self) {
        self.conclude().await;
        let position = self.transcript.len();
        self.transcript.notice(Notice::Unprompted);
        self.turn =
            Some(Turn::unprompted(position, self.now(), self.services.observer.stay_awake()));
        if let Some(link) = &mut self.link {
            link.volume = Default::default();
        }
        self.go_on_unprompted();
        self.start_recording(position, false);
        self.refresh_activity();
    }

    fn wakes_by(&self, sign: Sign) -> bool {
        let Some(link) = self.link.as_ref().filter(|_| self.session_is_live()) else {
            return false;
        };
        let aftermath = link.last_turn_end.filter(|it| it.at.elapsed() < AFTERMATH);
        match sign {
            _ if aftermath.is_some_and(|it| it.was_stopped) => false,
            Sign::Request => true,
            // Before its first prompt an agent only replays, or remarks on its own start.
            Sign::Starts | Sign::Call | Sign::Subagent => link.prompted,
            Sign::Words => link.prompted && aftermath.is_none(),
            Sign::Ends | Sign::Other => false,
        }
    }

    pub(crate) fn sign_in(&self, report: &Report) -> Sign {
        let (session, update) = match report {
            Report::Asks(session, ..) if self.is_subagent(session) && self.turn.is_some() => {
                return Sign::Subagent;
            }
            Report::Asks(..) | Report::Inquires(_) => return Sign::Request,
            Report::Update(session, update) => (session, &**update),
            _ => return Sign::Other,
        };
        let is_subagents = self.is_subagent(session);
        let meta = match update {
            SessionUpdate::SubagentUpdate(it)
                if matches!(it.state.value(), Some(StateUpdate::Running(_))) =>
            {
                return Sign::Subagent;
            }
            SessionUpdate::ToolCall(_) if is_subagents => return Sign::Subagent,
            _ if is_subagents => return Sign::Other,
            SessionUpdate::AgentMessageChunk(_) | SessionUpdate::AgentThoughtChunk(_) => {
                return Sign::Words;
            }
            SessionUpdate::ToolCall(call) => {
                // Some agents announce a call only after it has been denied.
                let is_late = self.turn.is_none()
                    && self
                        .transcript
                        .calls()
                        .any(|(_, it)| *it.id == *call.tool_call_id.0 && it.is_turned_down());
                return if is_late { Sign::Other } else { Sign::Call };
            }
            SessionUpdate::UsageUpdate(it) => json!(it.meta),
            SessionUpdate::SessionInfoUpdate(it) => json!(it.meta),
            _ => Value::Null,
        };
        let has = |mark: &Option<Mark>| mark.as_ref().is_some_and(|it| it.is_in(&meta));
        if has(&self.habits().own_turn_starts) {
            Sign::Starts
        } else if has(&self.habits().own_turn_ends) {
            Sign::Ends
        } else {
            Sign::Other
        }
    }
}
