//! A thread in which the user talks to an agent.
//!
//! `Chat` hands each action and event to its parts. After each, `Chat::advance` takes the steps
//! that follow from it, such as sending the next queued message.

mod agent_events;
pub mod approvals;
mod ending;
mod gateway;
pub mod lost_turn;
mod permissions;
mod preflight;
mod questions;
mod recheck;
pub mod recorder;
mod retry;
mod rules;
mod sending;
mod turn;
mod turn_end;
mod turn_runner;
mod turn_start;

use std::sync::Arc;

use sightline_acp::AgentEvent;
use sightline_model::{Answers, Error, Message, Result, check_message_text};
use sightline_prompt::Upload;
use sightline_store as store;
use sightline_undo::RecordingEvent;

use self::agent_events::AgentEventHandler;
use self::gateway::events::GatewayEventHandler;
use self::questions::Answered;
use self::recheck::recheck;
use self::recorder::Recorder;
use self::retry::RetryPlan;
use self::sending::{Sending, stored_message};
use self::turn_runner::{RunningTurn, TurnEvent, TurnRunner};
use crate::action::{Action, Completion, Decision};
use crate::agent::link::{AgentLink, LinkEvent};
use crate::agent::servers::ServersEvent;
use crate::context::ThreadContext;
use crate::data::ThreadData;
use crate::data::queue::{EditEffect, with_new_id};
use crate::flush::Urgency;
use crate::guard::{NewGrant, set_context, set_environment};
use crate::observer::Caller;
use crate::preview::Backlog;
use crate::services::ThreadServices;
use crate::view::state::LiveState;

pub(crate) struct Chat {
    link: AgentLink,
    turns: TurnRunner,
}

pub(crate) enum ChatEvent {
    Turn(TurnEvent),
    Link(LinkEvent),
}

impl Chat {
    pub fn new(services: Arc<ThreadServices>) -> Self {
        Self { link: AgentLink::new(services), turns: TurnRunner::default() }
    }

    pub fn live_state(&self) -> LiveState {
        LiveState {
            agent: self.link.live_state(),
            turn: self.turns.live_state(&self.link),
            has_lasting_questions: self.turns.has_lasting_questions(),
            ..LiveState::default()
        }
    }

    pub fn has_turn(&self) -> bool {
        !self.turns.is_idle()
    }

    pub fn backlog(&self, data: &ThreadData) -> Backlog {
        let turn = self.turns.running().map(|running| &running.turn);
        let undelivered = turn.filter(|turn| !turn.is_delivered()).and_then(|turn| turn.message());
        Backlog {
            sent_context: self.link.sent_context(&data.session),
            undelivered: undelivered.cloned(),
            has_turn: self.has_turn(),
        }
    }

    /// Whether closing the tab would cut something short.
    pub async fn is_busy(&mut self) -> bool {
        if self.has_turn() || self.turns.has_lasting_questions() {
            return true;
        }
        match self.link.agent() {
            Some(agent) => agent.has_background_work().await,
            None => false,
        }
    }

    /// Notes that a card is on screen. Returns the milliseconds until it can be allowed.
    pub fn mark_card_seen(&mut self, position: u32) -> u32 {
        self.turns.running_mut().map_or(0, |running| running.approvals.mark_seen(position))
    }

    /// Puts off stopping an idle agent, because the user has done something in the chat.
    pub fn note_use(&mut self) {
        if let Some(agent) = self.link.agent_mut() {
            agent.note_use();
        }
    }

    fn sending<'a>(&'a mut self, cx: &'a mut ThreadContext) -> Sending<'a> {
        Sending::new(cx, &mut self.link, &mut self.turns)
    }

    pub async fn act(
        &mut self,
        cx: &mut ThreadContext,
        caller: &Caller,
        action: Action,
    ) -> Result<Completion> {
        let data = &mut cx.data;
        match action {
            Action::SetDraft(text) => data.composer.set_draft(text, caller.client),
            Action::BeginRewording(position) => {
                let sent = stored_message(cx, position).await?;
                cx.data.composer.open_rewording(position, sent.text);
            }
            Action::SetRewording(position, Some(text)) => {
                data.composer.set_rewording(position, text)
            }
            Action::SetRewording(position, None) => {
                data.composer.close_rewording(position);
            }
            Action::SetCardDraft(position, fields) => {
                data.composer.set_card_draft(&data.transcript, position, fields, caller.client);
            }
            Action::AddChip(chip) => data.composer.add_chip(chip),
            Action::RemoveChip(path) => data.composer.remove_chip(&path),
            Action::Pin(path, pinned) => data.composer.pin_chip(&path, pinned),
            Action::Attach(upload) => self.attach(cx, upload).await?,
            Action::Detach(id) => data.composer.detach(&id),
            Action::Comment(comment) => data.composer.set_comment(comment)?,

            Action::ChooseAgent(id) => self.choose_agent(cx, id).await?,
            Action::ChooseMode(mode) => self.link.choose_mode(data, mode)?,
            Action::Choose { id, value } => self.link.choose(&mut data.options, id, value),
            Action::Wake => {
                self.link.reset_backoff();
                cx.services.history.start_first_snapshot(data.header.root());
                self.start_agent(cx).await;
            }
            Action::Recheck if self.has_turn() => {}
            Action::Recheck => recheck(cx, &mut self.link).await,

            Action::Send { text, view } => self.sending(cx).send(caller, text, view).await?,
            Action::Resend { position, text, view } => {
                self.sending(cx).resend(caller, position, text, view).await?;
            }
            Action::Retry => {
                let plan = RetryPlan::for_retry(&data.transcript);
                self.sending(cx).retry(caller, plan).await?;
            }
            Action::Continue => {
                let plan = RetryPlan::for_continue(&data.transcript, data.session.has_begun());
                self.sending(cx).retry(caller, plan).await?;
            }
            Action::EditQueued(id, edit) => match data.queue.edit(id, edit)? {
                EditEffect::None => {}
                EditEffect::Discard(attachments) => data.composer.discard(attachments),
                EditEffect::SendNow(urgent) => self.turns.stop_for(cx, &mut self.link, urgent),
            },
            Action::ResumeQueue => data.queue.resume(),
            Action::Stop => self.turns.stop(cx, &mut self.link),

            Action::Answer { position, decision } => {
                return self.answer_approval(cx, caller, position, decision);
            }
            Action::AnswerQuestion { position, answers } => {
                self.answer_question(cx, caller, position, answers).await?;
            }
            Action::SetEnvironment(id) => {
                set_environment(&mut data.header.subject, id)?;
                return rules::reload(cx, &mut self.link, &mut self.turns).await;
            }
            Action::SetContext(parts) => {
                set_context(&mut data.header.subject, parts)?;
                return rules::reload(cx, &mut self.link, &mut self.turns).await;
            }
            Action::DismissLeftOut => data.header.subject.left_out.clear(),

            // `Thread::act` takes the other actions itself, unless they need a terminal.
            _ => return Err(Error::TerminalNotRunning),
        }
        Ok(Completion::Done)
    }

    pub async fn start_agent(&mut self, cx: &mut ThreadContext) {
        turn_start::start_agent(cx, &mut self.link, &mut self.turns).await;
    }

    async fn attach(&mut self, cx: &mut ThreadContext, upload: Upload) -> Result<()> {
        cx.data.composer.check_room_for_attachment()?;
        let Upload { attachment, bytes } = upload;
        let thread = cx.data.header.id.clone();
        let id = attachment.id.clone();
        cx.services.store.run(move |db| store::attachments::put(db, &thread, &id, &bytes)).await?;
        cx.data.composer.attach(attachment);
        // Only a running agent says what it takes, and the user should know before sending.
        self.start_agent(cx).await;
        Ok(())
    }

    async fn choose_agent(&mut self, cx: &mut ThreadContext, id: String) -> Result<()> {
        if self.has_turn() || cx.data.session.has_begun() {
            return Err(Error::ThreadBegun);
        }
        self.link.reset();
        self.link.sandbox().forget_start();
        cx.guard.forget_agent_settings();
        cx.data.session.mark_caught_up();
        cx.data.options.choose_agent(id);
        if !cx.data.composer.attachments().is_empty() {
            self.start_agent(cx).await;
        }
        Ok(())
    }

    fn answer_approval(
        &mut self,
        cx: &mut ThreadContext,
        caller: &Caller,
        position: u32,
        decision: Decision,
    ) -> Result<Completion> {
        let data = &mut cx.data;
        let retries = matches!(decision, Decision::Allow);
        let mut running = self.turns.running_mut();
        let was_timeout = running.as_mut().is_some_and(|running| {
            running.approvals.answer_timeout(&mut data.transcript, position, retries)
        });
        let running = running.ok_or(Error::ApprovalGone);
        match decision {
            _ if was_timeout => {}
            Decision::Allow => return running?.approvals.allow(position, None),
            Decision::Always { patterns, whole_project } => {
                let grant = NewGrant { patterns, whole_project };
                return running?.approvals.allow(position, Some(grant));
            }
            Decision::Close => {
                data.transcript.close_refusals(|refused| refused == position);
            }
            Decision::Deny { instead } => {
                let instead = instead.filter(|text| !text.trim().is_empty());
                instead.as_deref().map_or(Ok(()), check_message_text)?;
                let running = running?;
                running.approvals.deny(data, &mut running.recorder, position)?;
                if let Some(text) = instead {
                    let device = caller.device.clone();
                    let message = Message { text, device, ..Message::default() };
                    self.turns.stop_for(cx, &mut self.link, with_new_id(message));
                }
            }
        }
        cx.data.composer.clear_card_draft(position);
        self.turns.refresh_activity(&mut cx.data, &self.link);
        Ok(Completion::Done)
    }

    async fn answer_question(
        &mut self,
        cx: &mut ThreadContext,
        caller: &Caller,
        position: u32,
        answers: Option<Answers>,
    ) -> Result<()> {
        let transcript = &mut cx.data.transcript;
        let questions = self.turns.questions_mut();
        let answered =
            questions.answer(&cx.services, transcript, caller.client, position, answers).await?;
        if answered == Answered::PlanApproved {
            self.link.leave_planning(&mut cx.data);
        }
        cx.data.composer.clear_card_draft(position);
        self.turns.refresh_activity(&mut cx.data, &self.link);
        self.turns.rest_if_answered(cx);
        Ok(())
    }

    /// Reads the project's rules again, and has the waiting cards rated by them.
    pub async fn reload_rules(&mut self, cx: &mut ThreadContext) {
        rules::reload_or_log(cx, &mut self.link, &mut self.turns).await;
    }

    /// Starts an agent that was waiting for the user's trust, if that has been given.
    pub async fn recheck_trust(&mut self, cx: &mut ThreadContext) {
        if self.link.is_untrusted() {
            self.start_agent(cx).await;
        }
    }

    pub async fn next_event(&mut self) -> ChatEvent {
        let listens = self.turns.accepts_agent_events();
        tokio::select! {
            biased;
            event = self.turns.next_event() => ChatEvent::Turn(event),
            event = self.link.next_event(listens) => ChatEvent::Link(event),
        }
    }

    pub async fn handle_event(&mut self, cx: &mut ThreadContext, event: ChatEvent) -> Urgency {
        let Self { link, turns } = self;
        match event {
            ChatEvent::Turn(event) => self.handle_turn_event(cx, event).await,
            ChatEvent::Link(LinkEvent::Agent(AgentEvent::Tick)) => {
                turn_end::check_time(cx, link, turns).await;
                self.stop_agent_if_idle(cx).await;
                return Urgency::PublishNow;
            }
            ChatEvent::Link(LinkEvent::Agent(event)) => {
                AgentEventHandler::new(cx, link, turns).handle(event).await;
            }
            ChatEvent::Link(LinkEvent::Servers(ServersEvent::Prepared { is_outdated })) => {
                turn_start::handle_servers_prepared(cx, link, turns, is_outdated).await;
            }
            ChatEvent::Link(LinkEvent::Servers(ServersEvent::Gateway(event))) => {
                GatewayEventHandler::new(cx, link, turns).handle(event).await;
            }
            ChatEvent::Link(LinkEvent::ReconnectDue) => {
                self.start_agent(cx).await;
                return Urgency::PublishNow;
            }
        }
        Urgency::CanWait
    }

    async fn handle_turn_event(&mut self, cx: &mut ThreadContext, event: TurnEvent) {
        let Self { link, turns } = self;
        match (event, turns.running_mut()) {
            (TurnEvent::ChangesListed(changes), _) => turns.complete(&mut cx.data, changes),
            (
                TurnEvent::Snapshot(RecordingEvent::BaselineSlow | RecordingEvent::BaselineTaken),
                _,
            ) => {
                turn_start::prompt_when_ready(cx, link, turns);
            }
            (
                TurnEvent::Snapshot(RecordingEvent::CallPrepared { call, is_complete }),
                Some(running),
            ) => {
                running.approvals.handle_copied(&mut running.recorder, &call, is_complete);
                turns.refresh_activity(&mut cx.data, link);
            }
            (TurnEvent::Rated(ratings), Some(RunningTurn { approvals, recorder, .. })) => {
                if approvals.apply_ratings(cx, link, recorder, ratings).await {
                    turns.refresh_activity(&mut cx.data, link);
                }
            }
            (TurnEvent::Snapshot(_) | TurnEvent::Rated(_), _) => {}
        }
    }

    /// Stops an agent that has had nothing to do for long. The next message resumes it.
    async fn stop_agent_if_idle(&mut self, cx: &ThreadContext) {
        if self.has_turn() || !self.link.agent().is_some_and(|agent| agent.is_idle()) {
            return;
        }
        let would_forget = self.link.would_forget(&cx.data.session);
        if would_forget || !cx.data.queue.messages().is_empty() || self.is_busy().await {
            self.note_use();
        } else {
            self.link.kill_if_untrusted(&cx.data.header).await;
            self.link.stop();
        }
    }

    /// Takes the steps that follow from an action or an event. The queue moves here, before
    /// anything is published, so that the chat is never seen at rest between two of its messages.
    pub async fn advance(&mut self, cx: &mut ThreadContext) -> Result<()> {
        if !self.link.is_ready() {
            self.turns.dismiss_lasting_questions(cx);
        }
        if self.turns.running().is_some_and(|running| !running.turn.is_starting()) {
            for warning in self.link.servers_mut().take_warnings() {
                cx.data.transcript.push_warning(warning);
            }
        }
        self.turns.follow_network_cards(&mut cx.data, &self.link);
        rules::start_rating(cx, &mut self.link, &mut self.turns).await;
        cx.data.composer.reconcile(&cx.data.transcript, &cx.data.queue);
        let sent = self.sending(cx).send_next_queued().await;
        cx.attention.notify_of_activity(&mut cx.data.header);
        sent
    }

    /// Ends the agent and the running turn, and pauses the queue.
    pub async fn shut_down(&mut self, cx: &mut ThreadContext) {
        self.link.kill_if_untrusted(&cx.data.header).await;
        self.link.reset();
        self.turns.interrupt(cx, &mut self.link).await;
        cx.data.queue.pause();
        cx.data.composer.reconcile(&cx.data.transcript, &cx.data.queue);
        cx.attention.skip_activity(&cx.data.header);
    }

    /// Ends the agent, and keeps only what the running turn's undo needs.
    pub fn into_recorder(self) -> Option<Recorder> {
        self.turns.into_recorder()
    }
}
