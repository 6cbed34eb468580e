//! Hands each event of a chat's agent to the part that it concerns.

use agent_client_protocol::v1::schema::{
    SessionId, SessionUpdate, StopReason, ToolCallStatus, ToolCallUpdate, ToolCallUpdateFields,
};
use sightline_acp::{
    AgentEvent, Modes, PermissionRequest, ReadySession, merge_tool_update, updated_choices,
};
use sightline_model::{Error, ToolCall};
use sightline_store as store;

use crate::agent::link::AgentLink;
use crate::agent::replay::COMPARED_MESSAGES;
use crate::agent::work_sign::WorkSign;
use crate::chat::approvals::reply::ApprovalReply;
use crate::chat::approvals::request::RequestSource;
use crate::chat::gateway::rows::RowKey;
use crate::chat::permissions::add_request;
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
        let sign = WorkSign::of(&event, &self.cx.data, agent.subagents(), !self.turns.is_idle());
        let ends_unprompted_turn = self.follow_work(sign);
        self.dispatch(event).await;
        if ends_unprompted_turn {
            turn_end::finish(self.cx, self.link, self.turns, StopReason::EndTurn).await;
        }
        self.turns.refresh_activity(&mut self.cx.data, self.link);
    }

    /// Begins a turn at a sign of new work. Returns whether the sign ends an unprompted turn.
    pub fn follow_work(&mut self, sign: WorkSign) -> bool {
        let Some(agent) = self.link.agent().filter(|agent| agent.ready().is_some()) else {
            return false;
        };
        let is_idle = self.turns.is_idle();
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
            AgentEvent::Update(session, update) => {
                if !self.leave_to_gateway(&session, &update) {
                    self.handle_update(session, *update).await;
                }
            }
            AgentEvent::UnknownUpdate(session, update) => {
                // A chat in which nothing has been said stays blank.
                if is_ready && !self.turns.is_idle() && !self.is_subagent(&session) {
                    keep_unknown(&mut self.cx.data.transcript, &update);
                }
            }
            AgentEvent::PermissionRequested(..) | AgentEvent::QuestionAsked(_) if !is_ready => {}
            AgentEvent::PermissionRequested(session, update, permission) => {
                self.handle_permission_request(session, *update, *permission).await;
            }
            AgentEvent::QuestionAsked(inquiry) => {
                self.confirm_delivery();
                if self.turns.accepting_cards().is_some() {
                    self.turns.questions_mut().raise(&mut self.cx.data, inquiry, None).await;
                }
            }
            AgentEvent::AffinityRequested(request) => {
                request.answer(self.cx.guard.affinity_in_force(&self.cx.data.header).await);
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
        if self.turns.running().is_some() {
            self.link.servers_mut().prepare_turn();
        }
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

    async fn handle_permission_request(
        &mut self,
        session: SessionId,
        update: ToolCallUpdate,
        permission: PermissionRequest,
    ) {
        let key = RowKey { session: session.clone(), id: update.tool_call_id.to_string() };
        let is_built_in = self.link.is_built_in();
        if let Some(running) = self.turns.accepting_cards() {
            running.gateway_rows.release(&key);
            if is_built_in && reports_timeout(&update) {
                let transcript = &mut self.cx.data.transcript;
                let reply = ApprovalReply::Agent(permission);
                let approvals = &mut running.approvals;
                return approvals.raise_timeout(transcript, self.link, &session, &key.id, reply);
            }
            let access = self.link.servers().access().filter(|_| permission.can_allow_once());
            let quirks = self.cx.data.options.quirks();
            if let Some(tool) = access.and_then(|access| access.certain_tool(&update, quirks)) {
                // The row gets the tool's name, by which the gateway's request will find it.
                let mut fields = ToolCallUpdateFields::new().title(tool.full_name());
                fields.name = Some(tool.full_name());
                fields.raw_input = update.fields.raw_input;
                let named = ToolCallUpdate::new(update.tool_call_id, fields);
                self.handle_update(session, SessionUpdate::ToolCallUpdate(named)).await;
                return permission.answer(true);
            }
        }
        let source =
            if is_built_in { RequestSource::BuiltInAgent } else { RequestSource::OutsideAgent };
        let reply = ApprovalReply::Agent(permission);
        add_request(self.cx, self.link, self.turns, (session, update), reply, source);
    }

    /// Returns whether the update is about a call whose row the gateway writes.
    fn leave_to_gateway(&mut self, session: &SessionId, update: &SessionUpdate) -> bool {
        let Some(running) = self.turns.running_mut() else { return false };
        let rows = &mut running.gateway_rows;
        let mut new_row = None;
        let (id, status) = match update {
            SessionUpdate::ToolCall(call) => {
                if rows.awaits_a_row() {
                    let row = new_row.insert(ToolCall::default());
                    merge_tool_update(row, call.clone().into(), self.cx.data.header.root());
                }
                (&call.tool_call_id, Some(call.status))
            }
            SessionUpdate::ToolCallUpdate(update) => (&update.tool_call_id, update.fields.status),
            _ => return false,
        };
        let has_ended = matches!(status, Some(ToolCallStatus::Completed | ToolCallStatus::Failed));
        let key = RowKey { session: session.clone(), id: id.to_string() };
        let Some(row) = rows.intercept(&key, new_row.as_ref(), has_ended) else { return false };
        if has_ended {
            self.withdraw_card(&row.id);
        }
        true
    }

    /// Takes away the card of a call that nobody waits for.
    pub fn withdraw_card(&mut self, id: &str) {
        let transcript = &mut self.cx.data.transcript;
        if let Some((position, _)) = transcript.find_call(id).filter(|(_, call)| call.is_asking())
            && let Some(running) = self.turns.running_mut()
        {
            transcript.cancel(position);
            running.approvals.forget_settled(transcript);
        }
    }

    pub async fn handle_update(&mut self, session: SessionId, update: SessionUpdate) {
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
        let call_id = match &update {
            SessionUpdate::ToolCall(call) => Some(call.tool_call_id.clone()),
            SessionUpdate::ToolCallUpdate(update) => Some(update.tool_call_id.clone()),
            _ => None,
        };
        let data = &mut self.cx.data;
        if !apply_update(&mut data.transcript, update, data.header.root()) {
            return;
        }
        if let Some((_, call)) = call_id.and_then(|id| data.transcript.find_call(&id.0)) {
            self.link.sandbox().note_call(call, data.header.root());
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
