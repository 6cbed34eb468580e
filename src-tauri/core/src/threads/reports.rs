//! What a thread makes of each thing that its agent reports.

use agent_client_protocol::v1::schema::{SessionUpdate, ToolCallUpdate};

use super::task::Thread;
use super::{Notice, Session, ToolCall, ToolState};
use crate::Error;
use crate::agents::{Modes, Permission, Ready, Report};

impl Thread {
    pub(super) fn hear(&mut self, report: Report) {
        let ready = self.link.as_ref().is_some_and(|link| link.ready.is_some());
        match report {
            Report::Ready(ready) => self.become_ready(ready),
            // What comes before that is the replay of a conversation that we already have.
            Report::Update(_) | Report::Asks(..) if !ready => {}
            Report::Update(update) => self.update(*update),
            Report::Asks(call, permission) => self.ask(*call, *permission),
            Report::TurnEnded(Ok(reason)) => self.finish(reason),
            Report::TurnEnded(Err(error)) | Report::Gone(error) => {
                let lives_on =
                    matches!(error, Error::AgentRefused { .. }) && self.live_session().is_some();
                self.fail(error);
                if !lives_on {
                    self.link = None;
                }
            }
        }
        self.refresh_activity();
    }

    fn become_ready(&mut self, ready: Ready) {
        self.restore_failed = false;
        let agent = &mut self.record.agent;
        agent.id = Some(ready.agent_id.clone());
        agent.chosen_mode.take_if(|mode| !ready.modes.offers(mode));
        agent.modes.clone_from(&ready.modes.offered);
        agent.starting_mode.clone_from(&ready.modes.current);

        let earlier = self.record.session.as_ref().map(|session| &session.id);
        if earlier.is_some_and(|earlier| *earlier != ready.session) {
            self.transcript.notice(Notice::Forgotten);
        }
        if ready.may_not_ask && earlier != Some(&ready.session) {
            self.transcript.notice(Notice::MayNotAsk);
        }
        if let Some(link) = &mut self.link {
            link.ready = Some(ready);
        }
        self.prompt();
    }

    fn update(&mut self, update: SessionUpdate) {
        let root = self.record.project.root();
        match update {
            SessionUpdate::AgentMessageChunk(chunk) => self.transcript.stream(chunk, false),
            SessionUpdate::AgentThoughtChunk(chunk) => self.transcript.stream(chunk, true),
            SessionUpdate::ToolCall(call) => {
                // A denied call is announced late by some agents. Others use an id again.
                let continues = |call: &ToolCall| call.is_open() || call.state == ToolState::Denied;
                self.transcript.report_call(call.into(), root, continues);
            }
            SessionUpdate::ToolCallUpdate(update) => {
                let known =
                    self.transcript.calls().any(|(_, call)| *call.id == *update.tool_call_id.0);
                if known || update.fields.title.is_some() {
                    self.transcript.report_call(update, root, |_| true);
                }
            }
            SessionUpdate::CurrentModeUpdate(update) => {
                return self.note_own_mode(Some(update.current_mode_id.to_string()));
            }
            SessionUpdate::ConfigOptionUpdate(update) => {
                return self.note_own_mode(Modes::from_options(update.config_options).current);
            }
            _ => return,
        }
        self.receive();
        if let Some(turn) = &mut self.turn {
            // An agent can settle a call without waiting for its answer.
            let asking = |position: &u32| {
                self.transcript.calls().any(|(at, call)| at == *position && call.is_asking())
            };
            turn.approvals.retain(|position, _| asking(position));
        }
    }

    fn note_own_mode(&mut self, mode: Option<String>) {
        if let (Some(link), Some(mode)) = (&mut self.link, mode) {
            link.own_mode = Some(mode);
        }
    }

    fn ask(&mut self, mut call: ToolCallUpdate, permission: Permission) {
        self.receive();
        let Some(turn) = self.turn.as_mut().filter(|turn| !turn.is_stopping()) else { return };
        call.fields.status = None;
        let continues = |call: &ToolCall| call.state == ToolState::Running;
        let position = self.transcript.report_call(call, self.record.project.root(), continues);
        let state = if permission.can_allow_once() {
            ToolState::Asking
        } else {
            ToolState::AskingForAlways
        };
        self.transcript.set_call_state(position, state);
        turn.approvals.insert(position, permission);
    }

    /// From here on the message stays in the transcript, and the thread with this session.
    pub(super) fn receive(&mut self) {
        let briefed = self.live_session().is_some_and(|session| session.briefed);
        let ready = self.link.as_ref().and_then(|link| link.ready.as_ref());
        if let (Some(turn), Some(ready)) = (self.turn.as_mut().filter(|turn| !turn.received), ready)
        {
            turn.received = true;
            let briefed = briefed || !turn.chips.as_slice().is_empty();
            self.record.session = Some(Session { id: ready.session.clone(), briefed });
        }
    }
}
