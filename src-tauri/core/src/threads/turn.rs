//! A turn's life: from the user's message to a visible end.

use std::collections::BTreeMap;
use std::time::Duration;

use agent_client_protocol::v1::schema::StopReason;
use tokio::time::Instant;

use super::record::title_from;
use super::task::Thread;
use super::{Activity, Entry, Notice, Session, ToolState};
use crate::agents::{Connection, Opening, Order, Permission, Ready};
use crate::context::{Chips, ContextFile, hidden_block, is_slash_command};
use crate::desktop::Event;
use crate::{Error, Result};

const MAX_MESSAGE_CHARACTERS: usize = 1_000_000;
/// With no tool call open. A command can be silent for as long as it likes.
const SILENCE_LIMIT: Duration = Duration::from_secs(10 * 60);
const TIME_TO_STOP: Duration = Duration::from_secs(5);

/// The thread's agent, from its start to its end.
pub(super) struct Link {
    pub connection: Connection,
    pub ready: Option<Ready>,
    /// A mode that the agent went into by itself. It lasts only as long as the process.
    pub own_mode: Option<String>,
}

pub(super) struct Turn {
    /// The position of the user's message.
    message: u32,
    text: String,
    pub chips: Chips,
    phase: Phase,
    /// It came from the composer, and can go back there. A retried one came from the transcript.
    typed: bool,
    /// ACP has no receipt. The agent's first output, or a normal end, stands for one.
    pub received: bool,
    /// By the position of their tool call.
    pub approvals: BTreeMap<u32, Permission>,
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

    fn files(&self) -> Vec<ContextFile> {
        self.chips.as_slice().iter().map(ContextFile::from).collect()
    }

    pub fn is_stopping(&self) -> bool {
        matches!(self.phase, Phase::Stopping { .. })
    }
}

/// What the user does.
impl Thread {
    pub(super) async fn send(&mut self, text: String) -> Result<()> {
        if text.trim().is_empty() {
            return Err(Error::MessageEmpty);
        }
        if text.chars().count() > MAX_MESSAGE_CHARACTERS {
            return Err(Error::MessageTooLong { limit: MAX_MESSAGE_CHARACTERS });
        }
        self.begin(true, |thread| {
            thread.record.draft.clear();
            let alone = is_slash_command(&text);
            (text, if alone { Chips::default() } else { thread.record.chips.take_for_send() })
        })
        .await
    }

    /// Sends the last message again, leaving the composer as it is.
    pub(super) async fn retry(&mut self) -> Result<()> {
        let last = self.transcript.backwards().find_map(|(_, entry)| match entry {
            Entry::User { text, context_files, .. } => {
                Some((text.clone(), Chips::recorded(context_files)))
            }
            _ => None,
        });
        let message = last.ok_or(Error::MessageEmpty)?;
        self.begin(false, |_| message).await
    }

    /// Nothing changes, and no agent hears of the message, unless it could be saved.
    async fn begin(
        &mut self,
        typed: bool,
        take_message: impl FnOnce(&mut Self) -> (String, Chips),
    ) -> Result<()> {
        if self.turn.is_some() {
            return Err(Error::ThreadBusy);
        }
        let before = (self.record.clone(), self.transcript.clone());
        let (text, chips) = take_message(self);
        if matches!(self.transcript.last(), Some(Entry::Failure { returned: true, .. })) {
            self.transcript.truncate(self.transcript.len() - 1);
        }
        let message = self.transcript.len();
        let turn = Turn {
            message,
            text,
            chips,
            phase: Phase::Starting,
            typed,
            received: false,
            approvals: BTreeMap::new(),
        };
        self.transcript.push(Entry::User {
            text: turn.text.clone(),
            context_files: turn.files(),
            hidden: None,
        });
        self.record.title = self.record.title.take().or_else(|| title_from(&turn.text));
        self.record.activity =
            if self.link.is_some() { Activity::Working } else { Activity::Starting };
        if let Err(error) = self.save().await {
            (self.record, self.transcript) = before;
            return Err(error);
        }
        self.show();
        self.transcript.release_before(message);

        self.turn = Some(turn);
        if self.link.is_some() {
            self.prompt();
        } else {
            self.connect();
        }
        Ok(())
    }

    fn connect(&mut self) {
        let opening = Opening {
            agent: self.record.agent.id.clone(),
            folder: self.record.project.root().to_owned(),
            session: self.record.session.as_ref().map(|session| session.id.clone()),
            may_forget: self.restore_failed,
            mode: self.record.agent.chosen_mode.clone(),
        };
        let connection = Connection::open(self.services.launcher.clone(), opening);
        self.link = Some(Link { connection, ready: None, own_mode: None });
    }

    pub(super) fn prompt(&mut self) {
        let briefed = self.live_session().is_some_and(|session| session.briefed);
        let (Some(turn), Some(link)) = (&mut self.turn, &self.link) else { return };
        let block = hidden_block(&turn.files(), !briefed);
        if let Some(Entry::User { hidden, .. }) = self.transcript.edit(turn.message) {
            hidden.clone_from(&block);
        }
        link.connection
            .order(Order::Prompt([turn.text.clone()].into_iter().chain(block).collect()));
        turn.phase = Phase::Prompted { deadline: Instant::now() + SILENCE_LIMIT };
        self.refresh_activity();
    }

    pub(super) fn stop(&mut self) {
        let (Some(turn), Some(link)) = (&mut self.turn, &self.link) else { return };
        match turn.phase {
            Phase::Starting => {
                let typed = turn.typed;
                self.link = None;
                self.end_turn(Activity::Idle, typed);
                if !typed {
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

    /// Ends a turn that the app's end, or the tab's, has cut short.
    pub(super) fn interrupt(&mut self) {
        self.link = None;
        if !matches!(self.record.activity, Activity::Idle | Activity::Failed) {
            self.end_turn(Activity::Failed, false);
            let problem = Error::Interrupted.into();
            self.transcript.push(Entry::Failure {
                problem,
                stderr: String::new(),
                returned: false,
            });
        }
    }
}

/// How a turn ends.
impl Thread {
    pub(super) fn finish(&mut self, reason: StopReason) {
        let Some(turn) = &self.turn else { return };
        let notice = match reason {
            _ if turn.is_stopping() => Some(Notice::Stopped),
            StopReason::MaxTokens => Some(Notice::TokenLimit),
            StopReason::MaxTurnRequests => Some(Notice::StepLimit),
            StopReason::Refusal => Some(Notice::Declined),
            _ => (!turn.received).then_some(Notice::NoReply),
        };
        self.receive();
        self.end_turn(Activity::Idle, false);
        if let Some(notice) = notice {
            self.transcript.notice(notice);
        }
    }

    pub(super) fn miss_deadline(&mut self) {
        let ready = self.link.as_ref().and_then(|link| link.ready.as_ref());
        let agent = ready.map(|ready| ready.agent_name.clone()).unwrap_or_default();
        if self.turn.as_ref().is_some_and(Turn::is_stopping) {
            self.fail(Error::AgentIgnoredStop { agent });
        } else if self.transcript.calls().any(|(_, call)| call.is_open()) {
            return self.refresh_activity();
        } else {
            self.fail(Error::AgentSilent { agent, minutes: SILENCE_LIMIT.as_secs() / 60 });
        }
        self.link = None;
    }

    /// Between turns an agent's end is no news: the next message starts it again.
    pub(super) fn fail(&mut self, error: Error) {
        self.restore_failed = matches!(error, Error::AgentRestoreFailed { .. });
        let mode_refused = matches!(error, Error::AgentModeFailed { .. });
        let problem = crate::Problem::from(error);
        tracing::warn!(code = problem.code, "an agent failed");
        if mode_refused {
            // Back to the mode that asks, or every later start would fail the same way.
            self.record.agent.chosen_mode = None;
        }
        let Some(turn) = &self.turn else {
            if mode_refused {
                self.services.desktop.show(Event::Problem { problem });
            }
            return;
        };
        let returned = turn.typed && !turn.received;
        let stderr = self.link.as_ref().map(|link| link.connection.stderr()).unwrap_or_default();
        self.end_turn(Activity::Failed, returned);
        self.transcript.push(Entry::Failure { problem, stderr, returned });
    }

    fn end_turn(&mut self, activity: Activity, return_message: bool) {
        self.record.activity = activity;
        self.transcript.cancel_open_calls();
        let Some(turn) = self.turn.take().filter(|_| return_message) else { return };
        self.transcript.truncate(turn.message);
        if turn.message == 0 {
            self.record.title = None;
        }
        self.record.chips.put_back(turn.chips);
        self.record.draft = match self.record.draft.as_str() {
            "" => turn.text.clone(),
            since => format!("{}\n\n{since}", turn.text),
        };
        self.returned = Some(turn.text);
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

    /// The stored session, if it is the one that the running agent has open.
    pub(super) fn live_session(&self) -> Option<&Session> {
        let ready = self.link.as_ref()?.ready.as_ref()?;
        self.record.session.as_ref().filter(|session| session.id == ready.session)
    }
}
