//! What a thread makes of each thing that its agent reports.

use agent_client_protocol::v1::schema::{
    CompactionStatus, SessionUpdate, StopReason, ToolCallUpdate, UsageUpdate,
};
use serde_json::{Value, json};
use sightline_acp::{Modes, Ready, Report, SlashCommand, renewed_choices};
use sightline_model::{Entry, Error, Notice, ToolCall, Usage};
use sightline_store as store;

use crate::task::Thread;
use crate::view::Change;

/// Of the updates that can't be read, a turn keeps this many, and this much of each. The log has the rest.
const UNKNOWN_KEPT: usize = 20;
const UNKNOWN_BYTES: usize = 16 << 10;

impl Thread {
    pub(crate) async fn hear(&mut self, report: Report) {
        if self.is_flooded_by(&report) {
            return;
        }
        let ready = self.ready().is_some();
        let sign = self.sign_in(&report);
        let ends_unprompted = ready && self.watch_for_work(sign).await;
        match &report {
            Report::Update(session, update) if ready => self.record_update(session, update),
            Report::Asks(session, call, _) if ready => self.record_request(session, call),
            _ => {}
        }
        match report {
            Report::Ready(ready) => self.become_ready(*ready).await,
            Report::Update(session, update) => match *update {
                SessionUpdate::SubagentUpdate(update) if ready => self.note_subagent(update).await,
                update if self.is_subagent(&session) => self.pass_on(&session, update),
                SessionUpdate::AvailableCommandsUpdate(update) => {
                    self.offer(update.available_commands.into_iter().map(Into::into).collect());
                }
                update if ready => self.update(update),
                update => self.note_replayed(session, update),
            },
            Report::Unknown(session, _) if self.is_subagent(&session) => {}
            Report::Unknown(_, update) => self.keep_unknown(&update),
            Report::Account(account) => {
                self.link.iter_mut().for_each(|it| it.account = Some(account.clone()))
            }
            Report::Chose(answer) => self.note_answer(answer),
            Report::Retrying(why) => {
                self.turn.iter_mut().for_each(|it| it.retrying = Some(why.clone()))
            }
            Report::TurnFails => self.turn.iter_mut().for_each(|turn| turn.fails = true),
            Report::Second => return,
            Report::Asks(..) | Report::Inquires(_) if !ready => {}
            Report::Inquires(inquiry) => self.inquire(inquiry).await,
            Report::AsksAffinity(mut answer) => answer.value = json!(self.affinity().await),
            Report::ModelStatus(problem) => self.note_model_status(problem),
            Report::Asks(session, call, reply) if self.is_timeout(&call) => {
                self.offer_retry(&session, &call, *reply);
            }
            Report::Asks(session, call, permission) => self.ask(session, *call, *permission).await,
            Report::TurnEnded(Ok(reason)) => self.hear_end(reason).await,
            Report::TurnEnded(Err(error)) => {
                // A new login only reaches a new process.
                let lives_on =
                    !matches!(error, Error::AgentSignedOut { .. }) && self.session_is_live();
                self.fail(error);
                self.link.take_if(|_| !lives_on);
            }
            Report::Gone(error) => {
                self.fail(error.clone());
                self.lose_link(error);
            }
        }
        if ends_unprompted {
            self.hear_end(StopReason::EndTurn).await;
        }
        self.refresh_activity();
    }

    pub(crate) async fn hear_end(&mut self, reason: StopReason) {
        // The agent may have changed the project's rules.
        let used_tools = self.transcript.tools_ran();
        self.finish(reason);
        if used_tools {
            self.reconsider().await;
        }
    }

    async fn become_ready(&mut self, ready: Ready) {
        self.restore_failed = false;
        // If this can't be stored, neither can a message for the session.
        let thread = self.record.id.clone();
        let session = ready.session.clone();
        let agent = ready.agent_id.clone();
        let deletable = ready.can_delete;
        let _ = self
            .services
            .store
            .run(move |db| store::sessions::add(db, &thread, &session, &agent, deletable))
            .await;
        self.catch_up(&ready).await;
        let agent = &mut self.record.agent;
        agent.id = Some(ready.agent_id.clone());
        agent.chosen_mode.take_if(|mode| !ready.modes.offers(mode));
        agent.modes.clone_from(&ready.modes.offered);
        agent.starting_mode.clone_from(&ready.modes.current);
        agent.accepts = Some(ready.accepts.clone());
        let choices = ready.choices.clone();
        if let Some(link) = &mut self.link {
            let unmet = ready
                .choices_failed
                .iter()
                .filter(|(_, why)| matches!(why, Error::ChoiceFailed { .. }));
            link.unmet = unmet.map(|(id, _)| id.clone()).collect();
            link.ready = Some(ready);
        }
        self.note_choices(choices);
        self.read_agent_settings().await;
        self.prompt();
    }

    pub(crate) fn offer(&mut self, commands: Vec<SlashCommand>) {
        self.commands.clone_from(&commands);
        self.unshown.push(Change::Commands { commands });
    }

    pub(crate) fn update(&mut self, update: SessionUpdate) {
        let input = match &update {
            SessionUpdate::ToolCall(call) => call.raw_input.as_ref(),
            SessionUpdate::ToolCallUpdate(change) => change.fields.raw_input.as_ref(),
            _ => None,
        };
        let todos = input.and_then(|input| input.get("todos")).cloned();
        match update {
            SessionUpdate::AgentMessageChunk(chunk) => self.transcript.stream(chunk, false),
            SessionUpdate::AgentThoughtChunk(chunk) => self.transcript.stream(chunk, true),
            SessionUpdate::ToolCall(call) => {
                // A denied call is announced late by some agents. Others use an id again.
                let continues = |call: &ToolCall| call.is_open() || call.is_turned_down();
                self.note_call(call.into(), continues);
            }
            SessionUpdate::ToolCallUpdate(update) => {
                let known =
                    self.transcript.calls().any(|(_, call)| *call.id == *update.tool_call_id.0);
                if known || update.fields.title.is_some() {
                    self.note_call(update, |_| true);
                }
            }
            SessionUpdate::CurrentModeUpdate(update) => {
                return self.note_own_mode(Some(update.current_mode_id.to_string()));
            }
            SessionUpdate::ConfigOptionUpdate(update) => {
                let options = update.config_options;
                self.note_choices(renewed_choices(&self.record.agent.choices, &options));
                return self.note_own_mode(Modes::from_options(&options).current);
            }
            SessionUpdate::Plan(plan) => self.note_plan(&json!(plan.entries)),
            SessionUpdate::Notice(notice) if self.turn.is_some() => {
                let text = [Some(notice.title), notice.description].into_iter().flatten();
                let text = text.collect::<Vec<_>>().join("\n");
                return self
                    .transcript
                    .warn_of([Error::AgentRemark { agent: self.agent_name(), text }]);
            }
            SessionUpdate::CompactionUpdate(update)
                if update.status == CompactionStatus::Completed =>
            {
                self.receive();
                self.forget_view();
                self.transcript.notice(Notice::Compacted);
            }
            SessionUpdate::UsageUpdate(update) => return self.note_usage(update),
            _ => return,
        }
        self.receive();
        self.note_plan(&todos.unwrap_or_default());
        self.turn.iter_mut().for_each(|turn| turn.retrying = None);
        self.drop_settled_approvals();
    }

    fn note_call(&mut self, update: ToolCallUpdate, continues: impl Fn(&ToolCall) -> bool) {
        self.transcript.report_call(update, self.record.project.root(), continues);
    }

    fn note_usage(&mut self, UsageUpdate { used, size, cost, .. }: UsageUpdate) {
        let earlier = self.record.agent.usage.take().and_then(|usage| usage.cost);
        let cost = cost.map(|cost| (cost.amount, cost.currency)).or(earlier);
        self.record.agent.usage = Some(Usage { used, size, cost });

        // Not every agent announces a compaction, but nothing else halves what the model holds.
        let Some(link) = self.link.as_mut().filter(|_| used > 0) else { return };
        if used < std::mem::replace(&mut link.tokens, used) / 2 {
            self.receive();
            self.forget_view();
        }
    }

    /// A chat in which nothing has been said stays blank.
    fn keep_unknown(&mut self, update: &Value) {
        let kept =
            self.transcript.this_turn().filter(|(_, it)| matches!(it, Entry::Unknown { .. }));
        if kept.count() < UNKNOWN_KEPT && self.turn.is_some() && self.ready().is_some() {
            let kind = update["sessionUpdate"].as_str().unwrap_or_default().chars().take(100);
            let mut json = format!("{update:#}");
            json.truncate(json.floor_char_boundary(UNKNOWN_BYTES));
            self.transcript.push(Entry::Unknown { kind: kind.collect(), json });
        }
    }
}
