//! Holds a chat's turn, one at a time, and takes it from state to state.
//!
//! `turn_start` and `turn_end` decide when a turn begins and why it ends. After `end_after_snapshot`
//! it is `Ending` until that snapshot has been taken, and only `complete` then puts the chat at rest.

use futures::FutureExt;
use sightline_model::{Activity, Error, ErrorInfo, Message, Notice, QueuedMessage, TurnChanges};
use sightline_undo::RecordingEvent;
use tokio::task::JoinSet;
use tracing::Instrument;

use crate::agent::link::AgentLink;
use crate::agent::running::RunningAgent;
use crate::chat::approvals::Approvals;
use crate::chat::ending::{EndReason, Ending};
use crate::chat::gateway::rows::GatewayRows;
use crate::chat::preflight::write_policy;
use crate::chat::questions::Questions;
use crate::chat::recorder::{PendingChanges, Recorder, WritePolicy};
use crate::chat::turn::Turn;
use crate::context::ThreadContext;
use crate::data::ThreadData;
use crate::guard::Ratings;
use crate::view::state::LiveTurn;

const SILENCE_SHOWN_SECONDS: u32 = 10;

#[derive(Default)]
pub(crate) struct TurnRunner {
    state: TurnState,
    /// The questions are kept outside the turn, because some outlast it.
    questions: Questions,
    /// Whether a network card waits, which holds a running turn up.
    waits_for_connection: bool,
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
    pub gateway_rows: GatewayRows,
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

    pub fn waits_for_user(&self) -> bool {
        self.questions.hold_up_turn()
            || self.running().is_some_and(|running| {
                running.approvals.wait_for_user() || self.waits_for_connection
            })
    }

    /// Has the turn show that it waits for as long as a network card does.
    pub fn follow_network_cards(&mut self, data: &mut ThreadData, link: &AgentLink) {
        let waits = !link.sandbox().requests().is_empty();
        if std::mem::replace(&mut self.waits_for_connection, waits) != waits {
            self.refresh_activity(data, link);
        }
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
        let RunningTurn { turn, approvals, recorder, .. } = match &self.state {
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
    pub fn silent_seconds(&self, link: &AgentLink) -> Option<u32> {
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

    /// Makes `turn` the running one, and has its first snapshot taken.
    pub fn run(&mut self, cx: &ThreadContext, link: &AgentLink, turn: Turn) {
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
        let running =
            RunningTurn { turn, approvals, recorder, gateway_rows: GatewayRows::default() };
        self.state = TurnState::Running(Box::new(running));
    }

    /// "Go on" means nothing to an agent that has forgotten, so the user gets a summary to send.
    pub fn offer_summary(&mut self, data: &mut ThreadData, link: &mut AgentLink, summary: Message) {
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
        let Some(RunningTurn { turn, approvals, recorder, .. }) = self.running_mut() else {
            return;
        };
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
                    link.servers().cancel_calls();
                    link.sandbox().refuse_requests();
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
        let RunningTurn { turn, mut approvals, recorder, .. } =
            match std::mem::take(&mut self.state) {
                TurnState::Running(running) => *running,
                other => {
                    self.state = other;
                    return None;
                }
            };
        self.wake_lock = None;
        link.sandbox().end_turn();
        link.servers().cancel_calls();
        approvals.cancel_all(&mut data.transcript);
        self.questions.cancel_those_of_turn(&mut data.transcript);
        data.transcript.cancel_open_entries(|position| self.questions.contains(position));
        if let Some(agent) = link.agent_mut() {
            agent.note_turn_end(&data.transcript, turn.is_stopping());
        }
        Some((turn, recorder))
    }

    /// Has the snapshot after the turn taken. `complete` follows when it has been.
    pub fn end_after_snapshot(
        &mut self,
        data: &mut ThreadData,
        link: &mut AgentLink,
        why: EndReason,
    ) {
        let Some((turn, recorder)) = self.take_running(data, link) else { return };
        if data.header.activity == Activity::Waiting && !self.questions.any_lasting() {
            data.header.activity = Activity::Working;
        }
        let changes = recorder.finish().in_current_span().boxed();
        self.state = TurnState::Ending(Ending::new(why, turn.is_stopping(), None), changes);
    }

    pub fn complete(&mut self, data: &mut ThreadData, changes: Option<TurnChanges>) {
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
