//! A thread's handle on the recording of its turn. Nothing here waits for the disk, except `end`.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use sightline_model::{ChangeList, Error, OsPath, TurnChanges};
use sightline_support::now;
use tokio::sync::{mpsc, oneshot};
use tokio::time::timeout;

use crate::clock::LogicalClock;
use crate::evidence::open_actions::OpenActions;
use crate::evidence::watches::Watches;
use crate::recording::messages::{
    CallEffect, RecordedCall, RecordingCommand, RecordingEvent, ReportedEdit,
};
use crate::recording::recorder::RecordedTurn;
use crate::recording::task::RecordingChannels;
use crate::storage::format::WriteActionKind;

/// How long `end` waits for the list of changes. After that, it is finished in the background.
const END_TIMEOUT: Duration = Duration::from_secs(10);
/// A command that runs without asking can be under way for this long before its report is read.
const REPORT_DELAY_MILLISECONDS: i64 = 250;
/// A file system's clock is coarser than the wall clock, and may round up by this much.
const FILE_TIME_ROUNDING_MILLISECONDS: i64 = 2;
/// How many changed files, and how many uncovered ones, a transcript names.
const FILES_IN_TRANSCRIPT: usize = 8;

pub struct Recording {
    turn: Arc<RecordedTurn>,
    clock: Arc<LogicalClock>,
    watches: Arc<Watches>,
    actions: Arc<OpenActions>,
    commands: mpsc::UnboundedSender<RecordingCommand>,
    events: mpsc::UnboundedReceiver<RecordingEvent>,
    /// The calls that are under way, by their ids.
    calls: HashMap<String, RecordedCall>,
    has_begun: bool,
    has_started_a_call: bool,
    /// Since when an approval card has been waiting, in milliseconds since 1970.
    awaiting_approval_since: Option<i64>,
}

impl Recording {
    pub(crate) fn new(
        turn: Arc<RecordedTurn>,
        clock: &Arc<LogicalClock>,
        watches: &Arc<Watches>,
        actions: &Arc<OpenActions>,
        channels: RecordingChannels,
        has_begun: bool,
    ) -> Self {
        Self {
            turn,
            clock: clock.clone(),
            watches: watches.clone(),
            actions: actions.clone(),
            commands: channels.commands,
            events: channels.events,
            calls: HashMap::new(),
            has_begun,
            has_started_a_call: false,
            awaiting_approval_since: None,
        }
    }

    pub async fn next_event(&mut self) -> Option<RecordingEvent> {
        let event = self.events.recv().await;
        self.has_begun |= matches!(event, Some(RecordingEvent::BaselineTaken));
        event
    }

    /// Whether the turn's first snapshot exists or has failed, as far as the events read so far say.
    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    /// Copies what a call may change. `RecordingEvent::CallPrepared` tells when it can be allowed.
    pub fn prepare_call(&mut self, call: &str, effect: CallEffect) {
        self.send(RecordingCommand::PrepareCall { call: call.to_owned(), effect });
    }

    /// Notes that a call has been allowed, and runs from now on.
    pub fn start_allowed_call(&mut self, call: &str, effect: CallEffect) {
        self.open_call(call, effect, None);
    }

    /// Notes a call that has been running without permission since `since`, in milliseconds since
    /// 1970. A call that is known already is left as it is.
    pub fn start_unasked_call(&mut self, call: &str, effect: CallEffect, since: i64) {
        if !self.calls.contains_key(call) {
            self.open_call(call, effect, Some(since));
        }
    }

    /// Asks for a snapshot, to set what has changed so far apart from what an unasked call will do.
    pub fn request_snapshot(&mut self) {
        self.send(RecordingCommand::Snapshot);
    }

    /// Has a snapshot taken every so often. This is for an agent that doesn't say beforehand when it
    /// will write, because nothing else sets its commands apart from a save just before them.
    pub fn start_polling(&mut self) {
        self.send(RecordingCommand::StartPolling);
    }

    /// Notes whether any approval card of the turn is waiting for the user.
    pub fn set_awaiting_approval(&mut self, is_awaiting: bool) {
        if is_awaiting {
            self.awaiting_approval_since.get_or_insert_with(now);
        } else if let Some(since) = self.awaiting_approval_since.take() {
            self.watches.get(&self.turn.root).note_approval_wait(self.turn.id, since);
        }
    }

    /// Forgets a call that has changed nothing: it has failed, or waits for permission after all.
    pub fn discard_call(&mut self, call: &str) {
        if let Some(call) = self.calls.remove(call) {
            self.actions.discard(call.action);
        }
    }

    /// Notes that a call has ended. Returns whether a `RecordingEvent::CallObserved` will follow.
    /// Until that event, the agent's next call can't be told apart from this one.
    pub fn finish_call(
        &mut self,
        call: &str,
        latest_effect: Option<CallEffect>,
        reported: Vec<ReportedEdit>,
    ) -> bool {
        let Some(mut call) = self.calls.remove(call) else { return false };
        // A call's first report may have named neither its files nor its command.
        match (&mut call.effect, latest_effect) {
            (CallEffect::Edit(paths), Some(CallEffect::Edit(more))) => paths.extend(more),
            (CallEffect::Command(line), Some(CallEffect::Command(latest))) => *line = latest,
            _ => {}
        }
        self.actions.end(call.action);
        match &call.effect {
            CallEffect::Command(_) => {
                self.actions.set_command_end(call.action, now() + FILE_TIME_ROUNDING_MILLISECONDS);
            }
            CallEffect::Edit(paths) => self.actions.set_edited_paths(call.action, paths),
        }
        let is_observed = call.is_observed_at_once();
        let sent = self.commands.send(RecordingCommand::FinishCall { call, reported });
        sent.is_ok() && is_observed
    }

    /// Ends the turn and returns its changes, or `None` if there is nothing to say. Unless the agent
    /// `received` the message, no change is the turn's.
    pub async fn end(mut self, received: bool) -> Option<TurnChanges> {
        self.set_awaiting_approval(false);
        for call in self.calls.keys().cloned().collect::<Vec<_>>() {
            self.finish_call(&call, None, Vec::new());
        }
        while let Ok(event) = self.events.try_recv() {
            self.has_begun |= matches!(event, RecordingEvent::BaselineTaken);
        }
        // Every allowed write waits for the first snapshot, so without one there has been none.
        let lists_changes = received && (self.has_begun || self.has_started_a_call);
        let (reply, answer) = oneshot::channel();
        self.send(RecordingCommand::End { lists_changes, reply });
        let limit = if self.has_begun || lists_changes { END_TIMEOUT } else { Duration::ZERO };
        let answer = timeout(limit, answer).await;
        if !lists_changes {
            return None;
        }
        let list = match answer {
            Ok(answer) => answer.unwrap_or(Err(Error::Cancelled)),
            Err(_) => Err(Error::ChangesPending),
        };
        let (list, error) = match list {
            Ok(list) => (list?.truncated(FILES_IN_TRANSCRIPT, FILES_IN_TRANSCRIPT), None),
            Err(error) => (ChangeList::default(), Some(error.into())),
        };
        Some(TurnChanges { turn: self.turn.id, list, error })
    }

    fn open_call(&mut self, call: &str, effect: CallEffect, unasked_since: Option<i64>) {
        self.discard_call(call);
        let turn = self.turn.id;
        let asked_permission = unasked_since.is_none();
        let kind = match &effect {
            CallEffect::Command(_) => {
                let start = unasked_since.map_or(0, |since| since - REPORT_DELAY_MILLISECONDS);
                let root = OsPath(self.turn.root.clone());
                WriteActionKind::Command { turn, root, wall_time: start..i64::MAX }
            }
            CallEffect::Edit(paths) => {
                let paths = paths.iter().cloned().map(OsPath).collect();
                WriteActionKind::Edit { turn, paths, replacements: Vec::new(), asked_permission }
            }
        };
        // Any observation since the turn began can have seen what was done without asking.
        let start_tick = if asked_permission { self.clock.tick() } else { turn.0 };
        let action = self.actions.open(start_tick, kind);
        self.calls.insert(call.to_owned(), RecordedCall { action, effect, asked_permission });
        self.has_started_a_call = true;
    }

    fn send(&self, command: RecordingCommand) {
        // The task outlives this handle unless it panics or the runtime shuts down.
        let _ = self.commands.send(command);
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        for call in self.calls.values() {
            self.actions.discard(call.action);
        }
    }
}
