//! The task that carries out a recording's commands, one after the other.

use std::sync::Arc;
use std::time::{Duration, Instant};

use sightline_model::{ChangeList, Error, Result};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{sleep, timeout};
use tracing::Instrument;

use crate::authorship::turn::UnobservedPeriod;
use crate::log::log_if_failed;
use crate::recording::messages::{
    CallEffect, RecordedCall, RecordingCommand, RecordingEvent, ReportedEdit,
};
use crate::recording::recorder::{RecordedTurn, TurnRecorder};

/// After this long, the chat says that it waits for the first snapshot.
const BASELINE_SLOW_AFTER: Duration = Duration::from_secs(2);
const MIN_POLL_INTERVAL: Duration = Duration::from_secs(1);
/// The polling interval is at least this many times as long as a snapshot takes.
const POLL_INTERVAL_FACTOR: u32 = 50;

pub enum RecordingStart {
    /// The turn starts now. Unless it `is_prompted`, the agent is at work already.
    New { is_prompted: bool },
    /// The turn was running when the app was killed.
    Interrupted { baseline: Result<UnobservedPeriod> },
}

/// A handle's ends of the channels to and from its task.
pub struct RecordingChannels {
    pub commands: mpsc::UnboundedSender<RecordingCommand>,
    pub events: mpsc::UnboundedReceiver<RecordingEvent>,
}

pub struct RecordingTask {
    recorder: Arc<TurnRecorder>,
    turn: Arc<RecordedTurn>,
    commands: mpsc::UnboundedReceiver<RecordingCommand>,
    events: mpsc::UnboundedSender<RecordingEvent>,
    /// What the turn's first snapshot leaves unobserved, or the reason why there is no snapshot.
    baseline: Result<UnobservedPeriod>,
    wants_snapshot: bool,
    is_polling: bool,
    poll_interval: Duration,
}

impl RecordingTask {
    pub fn spawn(
        recorder: &Arc<TurnRecorder>,
        turn: &Arc<RecordedTurn>,
        start: RecordingStart,
    ) -> RecordingChannels {
        let (command_sender, commands) = mpsc::unbounded_channel();
        let (events, event_receiver) = mpsc::unbounded_channel();
        let task = Self {
            recorder: recorder.clone(),
            turn: turn.clone(),
            commands,
            events,
            baseline: Err(Error::Cancelled),
            wants_snapshot: false,
            is_polling: false,
            poll_interval: MIN_POLL_INTERVAL,
        };
        tokio::spawn(
            task.run(start).instrument(tracing::info_span!("recording", turn = turn.id.0)),
        );
        RecordingChannels { commands: command_sender, events: event_receiver }
    }

    async fn run(mut self, start: RecordingStart) {
        match start {
            RecordingStart::New { is_prompted } => self.begin(is_prompted).await,
            RecordingStart::Interrupted { baseline } => self.baseline = baseline,
        }
        while let Some(command) = self.next_command().await {
            match command {
                RecordingCommand::PrepareCall { call, effect } => {
                    self.prepare_call(call, effect).await
                }
                RecordingCommand::Snapshot => self.wants_snapshot = true,
                RecordingCommand::StartPolling => self.is_polling = true,
                RecordingCommand::FinishCall { call, reported } => {
                    self.finish_call(call, reported).await
                }
                RecordingCommand::End { lists_changes, reply } => {
                    self.end(lists_changes, Some(reply)).await;
                    return;
                }
            }
        }
        self.end(false, None).await;
    }

    async fn begin(&mut self, is_prompted: bool) {
        let baseline = {
            let mut pending = std::pin::pin!(self.take_baseline(is_prompted));
            match timeout(BASELINE_SLOW_AFTER, &mut pending).await {
                Ok(baseline) => baseline,
                Err(_) => {
                    self.emit(RecordingEvent::BaselineSlow);
                    pending.await
                }
            }
        };
        self.baseline = baseline;
        if matches!(self.baseline, Err(Error::HistoryFull)) {
            self.recorder.prune_in_background();
        }
        self.emit(RecordingEvent::BaselineTaken);
    }

    /// Waits for a command, or returns `None` once the handle is gone. A snapshot that is wanted is
    /// taken first, unless a command is waiting.
    async fn next_command(&mut self) -> Option<RecordingCommand> {
        if self.wants_snapshot && self.commands.is_empty() {
            self.wants_snapshot = false;
            let started = Instant::now();
            let taken = self.record(|recorder, turn| recorder.snapshot(turn)).await;
            log_if_failed(&taken, "a snapshot during a turn was not taken");
            self.poll_interval = MIN_POLL_INTERVAL.max(started.elapsed() * POLL_INTERVAL_FACTOR);
        }
        tokio::select! {
            command = self.commands.recv() => command,
            () = sleep(self.poll_interval), if self.is_polling => Some(RecordingCommand::Snapshot),
        }
    }

    async fn prepare_call(&mut self, call: String, effect: CallEffect) {
        if self.baseline.is_err() {
            self.baseline = self.take_baseline(true).await;
        }
        let mut is_copied = false;
        if self.baseline.is_ok() {
            let observed = self.record(move |recorder, turn| recorder.observe(turn, &effect)).await;
            log_if_failed(&observed, "the files were not copied before a call");
            is_copied = observed.is_ok();
        }
        if !is_copied {
            self.recorder.mark_failed(&self.turn);
        }
        let is_complete = self.recorder.is_snapshot_complete(&self.turn);
        self.emit(RecordingEvent::CallPrepared { call, is_complete });
    }

    async fn finish_call(&mut self, call: RecordedCall, reported: Vec<ReportedEdit>) {
        let action = call.action;
        let is_observed_at_once = call.is_observed_at_once();
        let may_have_written =
            self.record(move |recorder, turn| recorder.finish_call(turn, &call, &reported)).await;
        log_if_failed(&may_have_written, "a call was not recorded");
        self.recorder.discard_action(action);
        if is_observed_at_once {
            self.emit(RecordingEvent::CallObserved);
        } else if may_have_written == Ok(true) {
            self.wants_snapshot = true;
        }
    }

    async fn end(
        self,
        lists_changes: bool,
        reply: Option<oneshot::Sender<Result<Option<ChangeList>>>>,
    ) {
        let baseline = self.baseline.clone();
        let list =
            self.record(move |recorder, turn| recorder.end(turn, baseline, lists_changes)).await;
        log_if_failed(&list, "a turn's changes were not listed");
        if matches!(list.as_ref().and(self.baseline.as_ref()), Err(Error::HistoryFull)) {
            self.recorder.prune_in_background();
        }
        self.recorder.notify_change();
        if let Some(reply) = reply {
            // The handle stops waiting after a while.
            let _ = reply.send(list);
        }
        self.recorder.run_deferred_purge().await;
    }

    async fn take_baseline(&self, is_prompted: bool) -> Result<UnobservedPeriod> {
        self.record(move |recorder, turn| recorder.begin(turn, is_prompted)).await
    }

    /// Runs one of the recorder's blocking steps for this turn.
    async fn record<T: Send + 'static>(
        &self,
        step: impl FnOnce(&TurnRecorder, &RecordedTurn) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let turn = self.turn.clone();
        self.recorder.run_blocking(move |recorder| step(recorder, &turn)).await
    }

    fn emit(&self, event: RecordingEvent) {
        // The handle may be gone, and the record must still be closed.
        let _ = self.events.send(event);
    }
}
