//! What a thread makes of each thing that its agent reports.

use agent_client_protocol::v1::schema::{CompactionStatus, SessionUpdate, ToolCallUpdate};

use super::task::Thread;
use super::{Change, Notice, ToolCall, ToolState};
use crate::Error;
use crate::agents::{Modes, Permission, Ready, Report, SlashCommand};

impl Thread {
    pub(super) async fn hear(&mut self, report: Report) {
        let ready = self.ready().is_some();
        match report {
            Report::Ready(ready) => self.become_ready(ready).await,
            Report::Update(session, update) => match *update {
                SessionUpdate::SubagentUpdate(update) if ready => self.note_subagent(update).await,
                update if self.is_subagent(&session) => self.pass_on(&session, update),
                SessionUpdate::AvailableCommandsUpdate(update) => {
                    self.offer(update.available_commands.into_iter().map(Into::into).collect());
                }
                update if ready => self.update(update),
                update => self.note_replayed(session, update),
            },
            Report::Asks(..) if !ready => {}
            Report::Asks(session, call, permission) => {
                self.borrow_call(&session, &call);
                self.ask(*call, *permission);
            }
            Report::TurnEnded(Ok(reason)) => self.finish(reason),
            Report::TurnEnded(Err(error)) | Report::Gone(error) => {
                let lives_on =
                    matches!(error, Error::AgentRefused { .. }) && self.session_is_live();
                self.fail(error);
                if !lives_on {
                    self.link = None;
                }
            }
        }
        self.refresh_activity();
    }

    async fn become_ready(&mut self, ready: Ready) {
        self.restore_failed = false;
        self.catch_up(&ready).await;
        let agent = &mut self.record.agent;
        agent.id = Some(ready.agent_id.clone());
        agent.chosen_mode.take_if(|mode| !ready.modes.offers(mode));
        agent.modes.clone_from(&ready.modes.offered);
        agent.starting_mode.clone_from(&ready.modes.current);
        agent.accepts = Some(ready.accepts.clone());
        if let Some(link) = &mut self.link {
            link.ready = Some(ready);
        }
        self.prompt();
    }

    pub(super) fn offer(&mut self, commands: Vec<SlashCommand>) {
        self.commands.clone_from(&commands);
        self.unshown.push(Change::Commands { commands });
    }

    pub(super) fn update(&mut self, update: SessionUpdate) {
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
            SessionUpdate::CompactionUpdate(update)
                if update.status == CompactionStatus::Completed =>
            {
                self.receive();
                self.forget_view();
                self.transcript.notice(Notice::Compacted);
            }
            SessionUpdate::UsageUpdate(update) => return self.note_tokens(update.used),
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

    /// Not every agent announces a compaction, but nothing else halves what the model holds.
    fn note_tokens(&mut self, tokens: u64) {
        let Some(link) = self.link.as_mut().filter(|_| tokens > 0) else { return };
        if tokens < std::mem::replace(&mut link.tokens, tokens) / 2 {
            self.receive();
            self.forget_view();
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
}
