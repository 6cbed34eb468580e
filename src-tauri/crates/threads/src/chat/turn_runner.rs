//! Runs a chat's turns, one at a time.
//!
//! A turn starts in `begin`, or in `begin_unprompted` if the agent wakes by itself. Its message
//! goes out in `prompt_when_ready`. After `finish`, `fail` or `interrupt` it is `Ending` until the
//! snapshot after it has been taken, and only `complete` then puts the chat at rest.

use agent_client_protocol::v1::schema::StopReason;
use futures::FutureExt;
use sightline_acp::classify_error;
use sightline_guard::Rules;
use sightline_model::{
    Activity, AgentSession, Error, ErrorInfo, Message, Notice, QueuedMessage, Result, TurnChanges,
};
use sightline_store::turns::TurnWrite;
use sightline_support::now;
use sightline_undo::RecordingEvent;
use tokio::task::JoinSet;
use tracing::Instrument;

use crate::action::Completion;
use crate::agent::link::AgentLink;
use crate::agent::running::RunningAgent;
use crate::chat::approvals::Approvals;
use crate::chat::ending::{EndReason, Ending};
use crate::chat::preflight::{
    check_agent_asks, load_attachments, save_message, warn_of_start, write_policy,
};
use crate::chat::questions::Questions;
use crate::chat::recorder::{PendingChanges, Recorder, WritePolicy};
use crate::chat::turn::{MessageOrigin, Turn};
use crate::context::ThreadContext;
use crate::data::ThreadData;
use crate::guard::Ratings;
use crate::view::state::LiveTurn;

/// An agent fails after this much silence with no call open. A command may be silent for any time.
const SILENCE_MINUTES: u32 = 10;
const SILENCE_SHOWN_SECONDS: u32 = 10;

#[derive(Default)]
pub(crate) struct TurnRunner {
    state: TurnState,
    /// The questions are kept outside the turn, because some outlast it.
    questions: Questions,
    /// Keeps the machine awake while a turn runs.
    wake_lock: Option<Box<dyn Send + Sync>>,
    /// The tasks that close the recordings of turns whose messages never got through.
    discarded_recordings: JoinSet<()>,
}

#[derive(Default)]
enum TurnState {
    #[default]
    Idle,
    Running(Box<RunningTurn>),
    /// The agent is done, and the snapshot after the turn is being taken. To clients the turn still
    /// runs, so that its end and its list of changes appear together.
    Ending(Ending, PendingChanges),
}

/// A turn, and the parts that last as long as it runs.
pub(crate) struct RunningTurn {
    pub turn: Turn,
    pub approvals: Approvals,
    pub recorder: Recorder,
}

pub(crate) enum TurnEvent {
    Snapshot(RecordingEvent),
    Rated(Ratings),
    ChangesListed(Option<TurnChanges>),
}

impl TurnRunner {
    pub fn is_idle(&self) -> bool {
        matches!(self.state, TurnState::Idle)
    }

    pub fn running(&self) -> Option<&RunningTurn> {
        match &self.state {
            TurnState::Running(running) => Some(running),
            _ => None,
        }
    }

    pub fn running_mut(&mut self) -> Option<&mut RunningTurn> {
        match &mut self.state {
            TurnState::Running(running) => Some(running),
            _ => None,
        }
    }

    /// The running turn, unless it is being stopped and so raises no more cards.
    pub fn accepting_cards(&mut self) -> Option<&mut RunningTurn> {
        self.running_mut().filter(|running| !running.turn.is_stopping())
    }

    pub fn questions_mut(&mut self) -> &mut Questions {
        &mut self.questions
    }

    pub fn has_lasting_questions(&self) -> bool {
        self.questions.any_lasting()
    }

    fn waits_for_user(&self) -> bool {
        self.questions.hold_up_turn()
            || self.running().is_some_and(|running| running.approvals.wait_for_user())
    }

    /// The agent's events wait while disk work that they depend on is under way.
    pub fn accepts_agent_events(&self) -> bool {
        match &self.state {
            TurnState::Idle => true,
            TurnState::Running(running) => {
                !running.recorder.is_looking() && !running.approvals.wait_for_rating()
            }
            TurnState::Ending(..) => false,
        }
    }

    pub fn live_state(&self, link: &AgentLink) -> Option<LiveTurn> {
        let RunningTurn { turn, approvals, recorder } = match &self.state {
            TurnState::Idle => return None,
            TurnState::Running(running) => &**running,
            TurnState::Ending(..) => return Some(LiveTurn::default()),
        };
        let message_waits =
            recorder.first_snapshot_is_slow() && turn.is_starting() && link.is_ready();
        Some(LiveTurn {
            waits_for_user: self.waits_for_user(),
            silent_seconds: self
                .silent_seconds(link)
                .filter(|&seconds| seconds >= SILENCE_SHOWN_SECONDS),
            retry_reason: turn.retry_reason().map(str::to_owned),
            waits_for_snapshot: !recorder.has_first_snapshot()
                && (message_waits || approvals.wait_for_copies()),
        })
    }

    /// Seconds since the agent last sent anything, or `None` while it waits for the user.
    fn silent_seconds(&self, link: &AgentLink) -> Option<u32> {
        if self.waits_for_user() { None } else { self.running()?.turn.silent_seconds(link.now()) }
    }

    /// Waits for the disk work that runs beside the actor, and for ever if there is none.
    pub async fn next_event(&mut self) -> TurnEvent {
        match &mut self.state {
            TurnState::Idle => std::future::pending().await,
            TurnState::Running(running) if running.approvals.wait_for_rating() => {
                TurnEvent::Rated(running.approvals.next_ratings().await)
            }
            TurnState::Running(running) => {
                TurnEvent::Snapshot(running.recorder.next_progress().await)
            }
            TurnState::Ending(_, changes) => TurnEvent::ChangesListed(changes.await),
        }
    }

    pub async fn handle_event(
        &mut self,
        cx: &mut ThreadContext,
        link: &mut AgentLink,
        event: TurnEvent,
    ) {
        match (event, self.running_mut()) {
            (TurnEvent::ChangesListed(changes), _) => self.complete(&mut cx.data, changes),
            (
                TurnEvent::Snapshot(RecordingEvent::BaselineSlow | RecordingEvent::BaselineTaken),
                _,
            ) => {
                self.prompt_when_ready(cx, link);
            }
            (
                TurnEvent::Snapshot(RecordingEvent::CallPrepared { call, is_complete }),
                Some(running),
            ) => {
                running.approvals.handle_copied(&mut running.recorder, &call, is_complete);
                self.refresh_activity(&mut cx.data, link);
            }
            (TurnEvent::Rated(ratings), Some(RunningTurn { approvals, recorder, .. })) => {
                if approvals.apply_ratings(cx, link, recorder, ratings).await {
                    self.refresh_activity(&mut cx.data, link);
                }
            }
            (TurnEvent::Snapshot(_) | TurnEvent::Rated(_), _) => {}
        }
    }

    /// Begins a turn with `message`. Unless the message could be saved, the transcript stays as it
    /// was and no agent hears of it.
    pub async fn begin(
        &mut self,
        cx: &mut ThreadContext,
        link: &mut AgentLink,
        message: Message,
        origin: MessageOrigin,
    ) -> Result<()> {
        if !self.is_idle() {
            return Err(Error::ThreadBusy);
        }
        self.recheck_agent(cx, link).await;
        let attachments = load_attachments(cx, message.attachments.clone()).await?;
        let started_at = now();
        let activity = if link.is_ready() { Activity::Working } else { Activity::Starting };
        let position = save_message(cx, &message, activity, started_at).await?;
        cx.flush.publish_changes(&mut cx.data);
        cx.data.transcript.evict_before(self.questions.first_position().unwrap_or(position));

        self.run(cx, link, Turn::prompted(position, started_at, message, origin, attachments));
        link.reset_backoff();
        self.start_agent(cx, link).await;
        Ok(())
    }

    /// Begins a turn for work that the agent has taken up by itself.
    pub fn begin_unprompted(&mut self, cx: &mut ThreadContext, link: &mut AgentLink) {
        let ThreadData { transcript, session, .. } = &mut cx.data;
        let position = transcript.len();
        let started_at = now();
        transcript.push_notice(Notice::Unprompted);
        transcript.log_turn(TurnWrite::Begin { position, prompted: false, at: Some(started_at) });
        if let Some(AgentSession { id, sent_context }) = session.stored().cloned() {
            transcript
                .log_turn(TurnWrite::SetSession { session: id, sent_context: Some(sent_context) });
        }
        if let Some(agent) = link.agent_mut() {
            agent.reset_volume();
        }
        self.run(cx, link, Turn::unprompted(position, started_at, link.now()));
        self.refresh_activity(&mut cx.data, link);
    }

    /// Makes `turn` the running one, and has its first snapshot taken.
    fn run(&mut self, cx: &ThreadContext, link: &AgentLink, turn: Turn) {
        let header = &cx.data.header;
        let is_prompted = !turn.is_unprompted();
        let recording = cx.services.history.begin_turn(
            header.id.clone(),
            turn.position(),
            header.root(),
            is_prompted,
        );
        let mut recorder = Recorder::new(recording);
        if link.is_ready() && write_policy(cx, link) == WritePolicy::MayNotAsk {
            recorder.watch_project();
        }
        self.wake_lock = Some(cx.services.observer.stay_awake());
        let approvals = Approvals::default();
        self.state = TurnState::Running(Box::new(RunningTurn { turn, approvals, recorder }));
    }

    /// Files change while an agent runs, so they are read again before each turn. An agent that
    /// must not go on as it is gets ended, and its next start asks for trust or reads its settings.
    async fn recheck_agent(&mut self, cx: &mut ThreadContext, link: &mut AgentLink) {
        if cx.data.header.subject.environments().next().is_some() {
            self.reload_rules_or_log(cx, link).await;
        }
        link.kill_if_untrusted(&cx.data.header).await;
        if link.agent().is_some() {
            let loophole_was_closed = cx.guard.refresh_loopholes(cx.data.options.quirks()).await;
            if loophole_was_closed && cx.data.header.subject.production {
                link.stop();
            }
        }
    }

    /// Starts the agent, unless it runs or isn't trusted.
    pub async fn start_agent(&mut self, cx: &mut ThreadContext, link: &mut AgentLink) {
        if let Err(error) = link.start(&cx.data).await {
            self.fail(&mut cx.data, link, error);
        } else if self.running().is_some_and(|running| running.turn.is_starting()) {
            self.refresh_activity(&mut cx.data, link);
        }
    }

    /// Hands the turn's message to the agent, if the agent is ready and the first snapshot has been
    /// waited for. Call this when either comes about. The eye is obeyed as it is at that moment.
    pub fn prompt_when_ready(&mut self, cx: &mut ThreadContext, link: &mut AgentLink) {
        if self.running().is_none() || !link.is_ready() {
            return;
        }
        if let Err(error) = check_agent_asks(cx, link) {
            return self.fail(&mut cx.data, link, error);
        }
        let asks = write_policy(cx, link) != WritePolicy::MayNotAsk;
        let Some(RunningTurn { turn, recorder, .. }) = self.running_mut() else { return };
        if !asks {
            recorder.watch_project();
        }
        // An agent that asks needn't wait long for the first snapshot, because its first write will.
        let may_prompt = recorder.has_first_snapshot() || asks && recorder.first_snapshot_is_slow();
        if !turn.is_starting() || !may_prompt {
            return;
        }
        let (Some(message), Some(ready)) = (turn.message(), link.ready()) else { return };
        if let Err(error) = ready.accepts.check(&message.attachments) {
            return self.fail(&mut cx.data, link, error);
        }
        if let Some(MessageOrigin::Interruption { summary }) = turn.origin()
            && !link.has_open(&cx.data.session)
        {
            let summary = Message { text: summary.clone(), ..message.clone() };
            return self.offer_summary(&mut cx.data, link, summary);
        }

        let session = AgentSession {
            id: ready.session.clone(),
            sent_context: link.sent_context(&cx.data.session),
        };
        let shares_view = cx.services.observer.shares_view(&message.device);
        warn_of_start(&mut cx.data, link);
        if let Some(blocks) = turn.take_prompt(&mut cx.data, session, shares_view, link.now())
            && let Some(agent) = link.agent_mut()
        {
            agent.prompt(blocks);
        }
        self.refresh_activity(&mut cx.data, link);
    }

    /// "Go on" means nothing to an agent that has forgotten, so the user gets a summary to send.
    fn offer_summary(&mut self, data: &mut ThreadData, link: &mut AgentLink, summary: Message) {
        let Some((turn, recorder)) = self.take_running(data, link) else { return };
        self.discard(recorder);
        data.transcript.withdraw_turn(turn.position());
        data.session.clear();
        data.composer.put_back(summary);
        let ending = Ending::new(EndReason::Finished(Some(Notice::Forgotten)), false, None);
        ending.write(data, None, self.questions.any_lasting());
    }

    /// Takes any output of the agent's as the receipt for the prompt.
    pub fn confirm_delivery(&mut self, data: &mut ThreadData, link: &AgentLink) {
        if let (Some(running), Some(ready)) = (self.running_mut(), link.ready()) {
            running.turn.confirm_delivery(&mut data.session, &ready.session);
        }
    }

    /// Shows what the running turn is doing. Call this after any sign of life, as it ends a silence.
    pub fn refresh_activity(&mut self, data: &mut ThreadData, link: &AgentLink) {
        let waits_for_user = self.waits_for_user();
        let Some(RunningTurn { turn, approvals, recorder }) = self.running_mut() else { return };
        recorder.set_card_waits(approvals.has_cards());
        turn.end_silence(link.now());
        data.header.activity = if turn.is_stopping() {
            Activity::Stopping
        } else if waits_for_user || turn.is_starting() && link.is_untrusted() {
            Activity::Waiting
        } else if turn.is_starting() && !link.is_ready() {
            Activity::Starting
        } else {
            Activity::Working
        };
    }

    /// Reads the project's rules. If they put the chat in production, the agent is made to ask,
    /// and the turn of one that can't be is stopped.
    async fn load_rules(&mut self, cx: &mut ThreadContext, link: &mut AgentLink) -> Result<Rules> {
        let loaded = cx.guard.load_rules(&mut cx.data.header).await?;
        if loaded.entered_production {
            link.return_to_asking(&mut cx.data.options);
            if link.is_ready() && self.running().is_some() && check_agent_asks(cx, link).is_err() {
                self.stop(cx, link);
            }
        }
        Ok(loaded.rules)
    }

    /// Reads the project's rules, and has the waiting cards rated by them.
    pub async fn reload_rules(
        &mut self,
        cx: &mut ThreadContext,
        link: &mut AgentLink,
    ) -> Result<Completion> {
        self.load_rules(cx, link).await?;
        Ok(self.running_mut().map_or(Completion::Done, |running| running.approvals.rate_again()))
    }

    /// An error leaves the cards as they are, and shows when the thread is next saved.
    pub async fn reload_rules_or_log(&mut self, cx: &mut ThreadContext, link: &mut AgentLink) {
        if let Err(error) = self.reload_rules(cx, link).await {
            tracing::error!(%error, "a project's guardrails were not read");
        }
    }

    /// Starts the next rating that is due, by the rules as they are at this moment.
    pub async fn start_rating(&mut self, cx: &mut ThreadContext, link: &mut AgentLink) {
        while self.running().is_some_and(|running| running.approvals.needs_rules()) {
            let loaded = self.load_rules(cx, link).await;
            let Some(RunningTurn { approvals, .. }) = self.running_mut() else { return };
            let mode = link.mode(&cx.data.options);
            let choices = link.choices(&cx.data.options);
            match loaded {
                Ok(rules) => approvals
                    .start_rating(|asked| cx.guard.rate(rules, &cx.data, mode, &choices, asked)),
                Err(error) => approvals.abandon_review(&mut cx.data.transcript, error),
            }
        }
    }

    /// Stops the turn and pauses the queue. Between turns it dismisses the waiting questions.
    pub fn stop(&mut self, cx: &mut ThreadContext, link: &mut AgentLink) {
        let data = &mut cx.data;
        match &mut self.state {
            TurnState::Idle => return self.dismiss_lasting_questions(cx),
            TurnState::Ending(ending, _) => {
                ending.mark_stopped();
                self.questions.cancel_lasting(&mut data.transcript);
                data.header.activity = Activity::Stopping;
            }
            TurnState::Running(running) => match link.agent() {
                Some(_) if running.turn.is_stopping() => {}
                Some(agent) if !running.turn.is_starting() => {
                    agent.cancel();
                    running.turn.begin_stopping(agent.age());
                    running.approvals.cancel_all(&mut data.transcript);
                    self.questions.cancel_those_of_turn(&mut data.transcript);
                    self.refresh_activity(data, link);
                }
                _ => {
                    // An agent that is ready has heard nothing of the message, and can stay.
                    if !link.is_ready() {
                        link.stop();
                    }
                    self.end_undelivered(data, link, EndReason::Finished(Some(Notice::Stopped)));
                }
            },
        }
        data.queue.pause();
    }

    /// Stops the turn, and has `urgent` sent as soon as it has ended.
    pub fn stop_for(
        &mut self,
        cx: &mut ThreadContext,
        link: &mut AgentLink,
        urgent: QueuedMessage,
    ) {
        self.stop(cx, link);
        cx.data.queue.push_front(urgent);
        cx.data.queue.resume();
    }

    pub fn dismiss_lasting_questions(&mut self, cx: &mut ThreadContext) {
        if self.questions.any_lasting() {
            self.questions.cancel_lasting(&mut cx.data.transcript);
            self.rest_if_answered(cx);
        }
    }

    /// Puts a chat at rest that was only waiting for lasting questions, once none is left.
    pub fn rest_if_answered(&mut self, cx: &mut ThreadContext) {
        let header = &mut cx.data.header;
        if self.is_idle() && !self.questions.any_lasting() && header.activity == Activity::Waiting {
            header.activity = Activity::Idle;
            cx.attention.skip_activity(header);
        }
    }

    /// Ends a turn that has gone quiet or has missed a deadline. Call this every second.
    pub async fn check_time(&mut self, cx: &mut ThreadContext, link: &mut AgentLink) {
        let Some(RunningTurn { turn, .. }) = self.running() else { return };
        let transcript = &cx.data.transcript;
        if turn.has_gone_quiet(transcript, link.now())
            && !self.waits_for_user()
            && !link.has_running_subagents()
        {
            return self.finish(cx, link, StopReason::EndTurn).await;
        }
        let is_silent = self.silent_seconds(link) >= Some(SILENCE_MINUTES * 60)
            && !transcript.calls().any(|(_, call)| call.is_open())
            && !link.subagents().is_some_and(|subagents| subagents.have_open_calls());
        let error = if turn.ignores_stop(link.now()) {
            Error::AgentIgnoredStop { agent: link.agent_name() }
        } else if is_silent {
            Error::AgentSilent { agent: link.agent_name(), minutes: SILENCE_MINUTES }
        } else {
            return;
        };
        self.fail(&mut cx.data, link, error);
        link.stop();
    }

    /// Handles the agent's normal end of a turn.
    pub async fn finish(&mut self, cx: &mut ThreadContext, link: &mut AgentLink, why: StopReason) {
        let tools_ran = cx.data.transcript.tools_ran();
        self.finish_for(&mut cx.data, link, why);
        // The agent may have changed the project's rules.
        if tools_ran {
            self.reload_rules_or_log(cx, link).await;
        }
    }

    fn finish_for(&mut self, data: &mut ThreadData, link: &mut AgentLink, why: StopReason) {
        let Some(RunningTurn { turn, .. }) = self.running() else { return };
        if turn.ends_in_error() && !turn.is_stopping() {
            let reply = data.transcript.last_reply().unwrap_or_default().trim();
            let last_paragraph = reply.rsplit("\n\n").next().unwrap_or(reply).to_owned();
            let error = classify_error(&link.agent_name(), last_paragraph, "");
            return self.fail(data, link, error);
        }
        let notice = match why {
            _ if turn.is_stopping() => Some(Notice::Stopped),
            StopReason::MaxTokens => Some(Notice::TokenLimit),
            StopReason::MaxTurnRequests => Some(Notice::StepLimit),
            StopReason::Refusal => Some(Notice::Declined),
            _ => (!turn.is_delivered()).then_some(Notice::NoReply),
        };
        // The model may never have seen a cancelled message, and a declined one leaves its memory.
        let may_lack_view =
            why == StopReason::Refusal || why == StopReason::Cancelled && !turn.is_delivered();
        self.confirm_delivery(data, link);
        if may_lack_view {
            data.session.forget_view();
        }

        if link.has_running_subagents()
            && let Some(running) = self.running_mut()
        {
            running.turn.continue_unprompted(data.transcript.len(), link.now());
            // A stopped turn gets its notice when the sub-agents have ended too.
            if let Some(notice) = notice.filter(|notice| *notice != Notice::Stopped) {
                data.transcript.push_notice(notice);
            }
            return;
        }
        if why != StopReason::Cancelled {
            self.questions.keep_lasting();
        }
        self.end_after_snapshot(data, link, EndReason::Finished(notice));
    }

    /// Ends the turn with an error of the agent's. Between turns, the end of an agent that had
    /// started leaves nothing in the transcript.
    pub fn fail(&mut self, data: &mut ThreadData, link: &mut AgentLink, error: Error) {
        link.note_error(&mut data.options, &error, self.running().is_some());
        let error = ErrorInfo::from(error);
        tracing::warn!(code = error.code, "an agent failed");
        let Some(RunningTurn { turn, .. }) = self.running() else { return };
        let stderr = link.agent().map(RunningAgent::stderr).unwrap_or_default();
        let reason = EndReason::Failed { error, stderr, was_answered: turn.is_unprompted() };
        if turn.is_delivered() {
            self.end_after_snapshot(data, link, reason);
        } else {
            self.end_undelivered(data, link, reason);
        }
    }

    /// Ends the running turn because the thread is closing, and waits for its last snapshot.
    pub async fn interrupt(&mut self, cx: &mut ThreadContext, link: &mut AgentLink) {
        self.dismiss_lasting_questions(cx);
        self.end_after_snapshot(&mut cx.data, link, EndReason::Closed);
        if let TurnState::Ending(_, changes) = &mut self.state {
            let changes = changes.await;
            self.complete(&mut cx.data, changes);
        }
        while self.discarded_recordings.join_next().await.is_some() {}
    }

    /// Takes the running turn's recorder out of a chat that is about to be thrown away.
    pub fn into_recorder(self) -> Option<Recorder> {
        match self.state {
            TurnState::Running(running) => Some(running.recorder),
            _ => None,
        }
    }

    /// Takes the running turn, and cancels whatever is still open in it.
    fn take_running(
        &mut self,
        data: &mut ThreadData,
        link: &mut AgentLink,
    ) -> Option<(Turn, Recorder)> {
        let RunningTurn { turn, mut approvals, recorder } = match std::mem::take(&mut self.state) {
            TurnState::Running(running) => *running,
            other => {
                self.state = other;
                return None;
            }
        };
        self.wake_lock = None;
        approvals.cancel_all(&mut data.transcript);
        self.questions.cancel_those_of_turn(&mut data.transcript);
        data.transcript.cancel_open_entries(|position| self.questions.contains(position));
        if let Some(agent) = link.agent_mut() {
            agent.note_turn_end(&data.transcript, turn.is_stopping());
        }
        Some((turn, recorder))
    }

    /// Has the snapshot after the turn taken. `complete` follows when it has been.
    fn end_after_snapshot(&mut self, data: &mut ThreadData, link: &mut AgentLink, why: EndReason) {
        let Some((turn, recorder)) = self.take_running(data, link) else { return };
        if data.header.activity == Activity::Waiting && !self.questions.any_lasting() {
            data.header.activity = Activity::Working;
        }
        let changes = recorder.finish().in_current_span().boxed();
        self.state = TurnState::Ending(Ending::new(why, turn.is_stopping(), None), changes);
    }

    fn complete(&mut self, data: &mut ThreadData, changes: Option<TurnChanges>) {
        if let TurnState::Ending(ending, _) = std::mem::take(&mut self.state) {
            ending.write(data, changes, self.questions.any_lasting());
        }
    }

    /// Ends a turn whose message didn't get through. It has changed no file, so it ends at once.
    fn end_undelivered(&mut self, data: &mut ThreadData, link: &mut AgentLink, why: EndReason) {
        let Some((turn, recorder)) = self.take_running(data, link) else { return };
        self.discard(recorder);
        let was_stopped = turn.is_stopping();
        let returned_to = turn.give_back(data);
        Ending::new(why, was_stopped, returned_to).write(data, None, self.questions.any_lasting());
    }

    fn discard(&mut self, recorder: Recorder) {
        while self.discarded_recordings.try_join_next().is_some() {}
        self.discarded_recordings.spawn(recorder.discard().in_current_span());
    }
}
