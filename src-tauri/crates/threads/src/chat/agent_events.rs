//! Hands each event of a chat's agent to the part that it concerns.

use agent_client_protocol::v1::schema::{SessionId, SessionUpdate, StopReason, ToolCallUpdate};
use sightline_acp::{AgentEvent, Modes, PermissionRequest, ReadySession, updated_choices};
use sightline_mcp::Affinity;
use sightline_model::Error;
use sightline_store as store;

use crate::agent::link::AgentLink;
use crate::agent::replay::COMPARED_MESSAGES;
use crate::agent::work_sign::WorkSign;
use crate::chat::approvals::request::NewRequest;
use crate::chat::preflight::write_policy;
use crate::chat::recorder::call_key;
use crate::chat::turn_runner::TurnRunner;
use crate::chat::{turn_end, turn_start};
use crate::context::ThreadContext;
use crate::data::ThreadData;
use crate::data::updates::{apply_update, is_compaction, keep_unknown};

pub(crate) struct AgentEventHandler<'a> {
    cx: &'a mut ThreadContext,
    link: &'a mut AgentLink,
    turns: &'a mut TurnRunner,
}

impl<'a> AgentEventHandler<'a> {
    pub fn new(
        cx: &'a mut ThreadContext,
        link: &'a mut AgentLink,
        turns: &'a mut TurnRunner,
    ) -> Self {
        Self { cx, link, turns }
    }

    pub async fn handle(&mut self, event: AgentEvent) {
        let Some(agent) = self.link.agent_mut() else { return };
        agent.note_use();
        if let Err(error) = agent.count_volume(&event) {
            self.turns.fail(&mut self.cx.data, self.link, error);
            return self.link.stop();
        }
        let ends_unprompted_turn = self.follow_unprompted_work(&event);
        self.dispatch(event).await;
        if ends_unprompted_turn {
            turn_end::finish(self.cx, self.link, self.turns, StopReason::EndTurn).await;
        }
        self.turns.refresh_activity(&mut self.cx.data, self.link);
    }

    /// Begins a turn at a sign of new work. Returns whether the event ends an unprompted turn.
    fn follow_unprompted_work(&mut self, event: &AgentEvent) -> bool {
        let Some(agent) = self.link.agent().filter(|agent| agent.ready().is_some()) else {
            return false;
        };
        let is_idle = self.turns.is_idle();
        let sign = WorkSign::of(event, &self.cx.data, agent.subagents(), !is_idle);
        if is_idle && self.link.has_open(&self.cx.data.session) && agent.has_woken(sign) {
            turn_start::begin_unprompted(self.cx, self.link, self.turns);
        }
        let Some(running) = self.turns.running_mut() else { return false };
        running.turn.note_work_sign(sign, self.cx.data.options.quirks(), self.link.now());
        sign == WorkSign::EndMark
            && running.turn.is_unprompted()
            && !self.link.has_running_subagents()
    }

    async fn dispatch(&mut self, event: AgentEvent) {
        let is_ready = self.link.is_ready();
        match event {
            AgentEvent::Ready(ready) => self.handle_ready(*ready).await,
            AgentEvent::Update(session, update) => self.handle_update(session, *update).await,
            AgentEvent::UnknownUpdate(session, update) => {
                // A chat in which nothing has been said stays blank.
                if is_ready && !self.turns.is_idle() && !self.is_subagent(&session) {
                    keep_unknown(&mut self.cx.data.transcript, &update);
                }
            }
            AgentEvent::PermissionRequested(..) | AgentEvent::QuestionAsked(_) if !is_ready => {}
            AgentEvent::PermissionRequested(session, update, permission) => {
                self.handle_permission_request(session, *update, *permission);
            }
            AgentEvent::QuestionAsked(inquiry) => {
                self.confirm_delivery();
                if self.turns.accepting_cards().is_some() {
                    self.turns.questions_mut().raise(&mut self.cx.data, inquiry).await;
                }
            }
            AgentEvent::AffinityRequested(request) => {
                // Rules that can't be read offer no tool.
                let no_tools = Affinity { object_type: String::new(), tools: Vec::new() };
                let affinity = self.cx.guard.affinity(&self.cx.data.header).await;
                request.answer(affinity.unwrap_or(Some(no_tools)));
            }
            AgentEvent::Account(account) => {
                if let Some(agent) = self.link.agent_mut() {
                    agent.set_account(account);
                }
            }
            AgentEvent::ChoiceApplied(answer) => {
                if let Some(agent) = self.link.agent_mut() {
                    agent.handle_choice_answer(&mut self.cx.data, answer);
                }
            }
            // A turn finds out about its model by itself.
            AgentEvent::ModelStatus(_) if !self.turns.is_idle() => {}
            AgentEvent::ModelStatus(error) => self.link.set_model_error(error),
            AgentEvent::Retrying(reason) => {
                if let Some(running) = self.turns.running_mut() {
                    running.turn.set_retry_reason(Some(reason));
                }
            }
            AgentEvent::TurnWillFail => {
                if let Some(running) = self.turns.running_mut() {
                    running.turn.mark_ends_in_error();
                }
            }
            AgentEvent::TurnEnded(Ok(reason)) => {
                turn_end::finish(self.cx, self.link, self.turns, reason).await
            }
            AgentEvent::TurnEnded(Err(error)) => {
                // A new login only reaches a new process.
                let agent_stays = !matches!(error, Error::AgentSignedOut { .. })
                    && self.link.has_open(&self.cx.data.session);
                self.turns.fail(&mut self.cx.data, self.link, error);
                if !agent_stays {
                    self.link.stop();
                }
            }
            AgentEvent::Disconnected(error) => {
                self.turns.fail(&mut self.cx.data, self.link, error.clone());
                self.link.handle_exit(&self.cx.data.session, error);
            }
            // The chat handles the clock itself, because a tick is no sign of life.
            AgentEvent::Tick => {}
        }
    }

    fn is_subagent(&self, session: &SessionId) -> bool {
        self.link.subagents().is_some_and(|subagents| subagents.contains(session))
    }

    fn confirm_delivery(&mut self) {
        self.turns.confirm_delivery(&mut self.cx.data, self.link);
    }

    async fn handle_ready(&mut self, ready: ReadySession) {
        let thread = self.cx.data.header.id.clone();
        let ReadySession { session, agent_id, can_delete, .. } = ready.clone();
        let write =
            move |db: &_| store::sessions::add(db, &thread, &session, &agent_id, can_delete);
        // If the session can't be stored, neither can a message for it, and that error is shown.
        if let Err(error) = self.cx.services.store.run(write).await {
            tracing::warn!(%error, "an agent's session was not stored");
        }
        if self.cx.data.session.in_terminal_since().is_some() {
            self.catch_up(&ready).await;
        }
        self.link.set_ready(&mut self.cx.data.options, ready);
        self.cx.guard.read_agent_settings(&self.cx.data).await;
        turn_start::prompt_when_ready(self.cx, self.link, self.turns);
    }

    /// Adds what was said in the agent's terminal UI to the transcript.
    async fn catch_up(&mut self, ready: &ReadySession) {
        let replay = self.link.agent_mut().and_then(|agent| agent.replay_mut());
        let replay = replay.map(std::mem::take).unwrap_or_default();
        let id = self.cx.data.header.id.clone();
        let read = move |db: &_| store::entries::messages(db, &id, COMPARED_MESSAGES);
        let mut ours = match self.cx.services.store.run(read).await {
            Ok(latest_first) => latest_first,
            Err(error) => return tracing::warn!(%error, "a chat's messages were not read"),
        };
        ours.reverse();
        let Some(running) = self.turns.running_mut() else {
            return replay.catch_up(&mut self.cx.data, ready, &ours);
        };
        // A message that was sent meanwhile has waited for the agent, and comes after the replay.
        ours.pop();
        let insert = |data: &mut ThreadData| replay.catch_up(data, ready, &ours);
        running.turn.insert_before(&mut self.cx.data, insert);
    }

    fn handle_permission_request(
        &mut self,
        session: SessionId,
        update: ToolCallUpdate,
        permission: PermissionRequest,
    ) {
        if let Some(running) = self.turns.running_mut() {
            let key = call_key(&session, &update);
            running.recorder.record_request(key, &update, self.cx.data.header.root());
        }
        let is_timeout = self.link.is_built_in() && reports_timeout(&update);
        if !is_timeout {
            self.confirm_delivery();
        }
        let Some(running) = self.turns.accepting_cards() else { return };
        let data = &mut self.cx.data;
        if is_timeout {
            let transcript = &mut data.transcript;
            running.approvals.raise_timeout(transcript, self.link, &session, &update, permission);
        } else {
            let request = NewRequest::read(data, self.link, session, update, permission);
            running.approvals.add_request(request);
        }
    }

    async fn handle_update(&mut self, session: SessionId, update: SessionUpdate) {
        let is_ready = self.link.is_ready();
        if is_ready {
            self.record_for_undo(&session, &update);
        }
        match update {
            SessionUpdate::SubagentUpdate(update) if is_ready => {
                self.confirm_delivery();
                if let Some(agent) = self.link.agent_mut() {
                    agent.subagents_mut().handle_update(&mut self.cx.data, update).await;
                }
            }
            update if self.is_subagent(&session) => self.forward_to_subagent(&session, update),
            SessionUpdate::AvailableCommandsUpdate(update) => {
                let commands = update.available_commands.into_iter().map(Into::into).collect();
                self.cx.data.options.set_commands(commands);
            }
            update if is_ready => self.handle_own_update(update),
            update => {
                if self.cx.data.session.in_terminal_since().is_some()
                    && let Some(replay) = self.link.agent_mut().and_then(|agent| agent.replay_mut())
                {
                    replay.add(session, update, self.cx.data.header.root());
                }
            }
        }
    }

    fn record_for_undo(&mut self, session: &SessionId, update: &SessionUpdate) {
        let update = match update {
            SessionUpdate::ToolCall(call) => &ToolCallUpdate::from(call.clone()),
            SessionUpdate::ToolCallUpdate(update) => update,
            _ => return,
        };
        let (Some(running), Some(agent)) = (self.turns.running_mut(), self.link.agent()) else {
            return;
        };
        let key = call_key(session, update);
        let root = self.cx.data.header.root();
        let policy = write_policy(self.cx, self.link);
        if running.recorder.record_update(&key, update, root, policy, agent.event_not_before()) {
            running.approvals.forget_call(&key);
        }
    }

    fn forward_to_subagent(&mut self, session: &SessionId, update: SessionUpdate) {
        let Some(agent) = self.link.agent_mut() else { return };
        let data = &self.cx.data;
        let Some(change) = agent.subagents_mut().forward(session, update, data.header.root())
        else {
            return;
        };
        // A sub-agent's call that had a card has an entry in this chat too.
        let id = &*change.tool_call_id.0;
        if data.transcript.calls().any(|(_, call)| call.id == id && call.is_open()) {
            self.handle_output(SessionUpdate::ToolCallUpdate(change));
        }
    }

    fn handle_own_update(&mut self, update: SessionUpdate) {
        let data = &mut self.cx.data;
        match update {
            SessionUpdate::CurrentModeUpdate(update) => {
                self.link.note_own_mode(data, Some(update.current_mode_id.to_string()));
            }
            SessionUpdate::ConfigOptionUpdate(update) => {
                let options = update.config_options;
                let choices = updated_choices(&data.options.stored().choices, &options);
                if let Some(agent) = self.link.agent() {
                    agent.adopt_choices(&mut data.options, choices);
                }
                self.link.note_own_mode(data, Modes::from_options(&options).current);
            }
            SessionUpdate::Notice(notice) if !self.turns.is_idle() => {
                let lines: Vec<_> = [notice.title].into_iter().chain(notice.description).collect();
                let agent = self.link.agent_name();
                data.transcript.push_warning(Error::AgentRemark { agent, text: lines.join("\n") });
            }
            SessionUpdate::UsageUpdate(update) => {
                let used = update.used;
                data.options.set_usage(update);
                if self.link.agent_mut().is_some_and(|agent| agent.note_tokens(used)) {
                    self.handle_compaction();
                }
            }
            update => self.handle_output(update),
        }
    }

    fn handle_output(&mut self, update: SessionUpdate) {
        if is_compaction(&update) {
            self.handle_compaction();
        }
        let data = &mut self.cx.data;
        if !apply_update(&mut data.transcript, update, data.header.root()) {
            return;
        }
        self.confirm_delivery();
        if let Some(running) = self.turns.running_mut() {
            running.turn.set_retry_reason(None);
            running.approvals.forget_settled(&self.cx.data.transcript);
        }
    }

    /// The delivery is confirmed first, or it would later count the lost view as known again.
    fn handle_compaction(&mut self) {
        self.confirm_delivery();
        self.cx.data.session.forget_view();
    }
}

/// The built-in agent reports a call that has timed out as a request for permission with this mark.
fn reports_timeout(update: &ToolCallUpdate) -> bool {
    update.meta.as_ref().and_then(|meta| meta.get("sightline")?.get("timedOut")).is_some()
}
