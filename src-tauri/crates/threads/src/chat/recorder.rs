//! Tells the undo history when the commands and edits of a turn begin and end.
//!
//! The history takes its snapshots in a task of its own, so nothing here waits for the disk.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use agent_client_protocol::v1::schema::{
    SessionId, ToolCallContent, ToolCallStatus, ToolCallUpdate,
};
use futures::FutureExt;
use futures::future::BoxFuture;
use sightline_acp::tool_kind;
use sightline_acp::tool_update::command_in;
use sightline_model::{ToolKind, TurnChanges};
use sightline_undo::{CallEffect, Recording, RecordingEvent, ReportedEdit};

/// The files that a turn has changed, once the snapshot after it has been taken.
pub(crate) type PendingChanges = BoxFuture<'static, Option<TurnChanges>>;

pub(crate) struct Recorder {
    recording: Recording,
    /// The agent's calls that haven't ended, by `call_key`.
    calls: HashMap<String, RecordedCall>,
    /// How many looks at the files after a call are under way.
    pending_looks: usize,
    first_snapshot_is_slow: bool,
}

/// Which of an agent's writes wait for Sightline's permission.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum WritePolicy {
    MayNotAsk,
    Asks,
    /// The agent asks, and its commands can write only once they are allowed out of its sandbox.
    AsksToLeaveSandbox,
}

/// A call as the agent reported it. Unlike the transcript's, it is neither masked nor shortened.
#[derive(Default)]
struct RecordedCall {
    kind: ToolKind,
    title: Option<String>,
    command: Option<String>,
    paths: Vec<PathBuf>,
    diffs: Vec<ReportedEdit>,
    /// When the first update came, in milliseconds since 1970.
    since: i64,
    has_asked: bool,
}

/// Names a call within a turn. A sub-agent may use the same ids as its parent.
pub(crate) fn call_key(session: &SessionId, update: &ToolCallUpdate) -> String {
    format!("{session} {}", update.tool_call_id)
}

impl Recorder {
    pub fn new(recording: Recording) -> Self {
        Self { recording, calls: HashMap::new(), pending_looks: 0, first_snapshot_is_slow: false }
    }

    pub fn has_first_snapshot(&self) -> bool {
        self.recording.has_begun()
    }

    pub fn first_snapshot_is_slow(&self) -> bool {
        self.first_snapshot_is_slow
    }

    /// Whether the files are being looked at after a call. The agent's next events must wait for
    /// that, or its next call couldn't be told from the last.
    pub fn is_looking(&self) -> bool {
        self.pending_looks > 0
    }

    /// Waits for the history's next step, and for ever if its task has ended.
    pub async fn next_progress(&mut self) -> RecordingEvent {
        let Some(progress) = self.recording.next_event().await else {
            return std::future::pending().await;
        };
        match progress {
            RecordingEvent::BaselineSlow => self.first_snapshot_is_slow = true,
            RecordingEvent::CallObserved => self.pending_looks -= 1,
            RecordingEvent::BaselineTaken | RecordingEvent::CallPrepared { .. } => {}
        }
        progress
    }

    /// Has the project looked at every so often, for an agent that may write without asking.
    pub fn watch_project(&mut self) {
        self.recording.start_polling();
    }

    pub fn set_card_waits(&mut self, waits: bool) {
        self.recording.set_awaiting_approval(waits);
    }

    /// Has what the call may change copied. `RecordingEvent::CallPrepared` follows.
    pub fn copy_before(&mut self, key: &str, work: CallEffect) {
        self.recording.prepare_call(key, work);
    }

    /// Notes that an allowed call runs from here on.
    pub fn start_call(&mut self, key: &str, work: CallEffect) {
        self.recording.start_allowed_call(key, work);
    }

    /// A call that asks isn't running, whatever the agent has said, until it has been allowed.
    pub fn record_request(&mut self, key: String, update: &ToolCallUpdate, root: &Path) {
        self.recording.discard_call(&key);
        let call = self.calls.entry(key).or_default();
        call.merge(update, root);
        call.has_asked = true;
    }

    /// Returns whether the call has ended. The update came no earlier than `not_before`.
    pub fn record_update(
        &mut self,
        key: &str,
        update: &ToolCallUpdate,
        root: &Path,
        policy: WritePolicy,
        not_before: i64,
    ) -> bool {
        let new_call = || RecordedCall { since: not_before, ..RecordedCall::default() };
        let call = self.calls.entry(key.to_owned()).or_insert_with(new_call);
        let was_command = call.kind == ToolKind::Execute;
        call.merge(update, root);
        let is_command = call.kind == ToolKind::Execute;

        let status = update.fields.status;
        let has_ended = matches!(status, Some(ToolCallStatus::Completed | ToolCallStatus::Failed));
        let may_run = has_ended
            || policy == WritePolicy::MayNotAsk
            || status == Some(ToolCallStatus::InProgress);
        let is_sandboxed = is_command && policy == WritePolicy::AsksToLeaveSandbox;
        if may_run
            && !call.has_asked
            && !is_sandboxed
            && let Some(work) = call.work()
        {
            self.recording.start_unasked_call(key, work, call.since);
            if is_command && !was_command {
                self.recording.request_snapshot();
            }
        }
        if has_ended {
            self.end_call(key, status == Some(ToolCallStatus::Failed));
        }
        has_ended
    }

    fn end_call(&mut self, key: &str, has_failed: bool) {
        let Some(call) = self.calls.remove(key) else { return };
        let work = call.work();
        if has_failed && matches!(work, Some(CallEffect::Edit(_))) {
            self.recording.discard_call(key);
        } else if self.recording.finish_call(key, work, call.diffs) {
            self.pending_looks += 1;
        }
    }

    /// Ends the recording of a turn in which the agent was at work.
    pub fn finish(self) -> PendingChanges {
        self.recording.end(true).boxed()
    }

    /// Ends the recording of a turn whose message never got through, so that nothing is the turn's.
    pub async fn discard(self) {
        self.recording.end(false).await;
    }
}

impl RecordedCall {
    fn merge(&mut self, update: &ToolCallUpdate, root: &Path) {
        let fields = &update.fields;
        if let Some(kind) = fields.kind {
            self.kind = tool_kind(kind);
        }
        if fields.title.is_some() {
            self.title.clone_from(&fields.title);
        }
        if let Some(command) = fields.raw_input.as_ref().and_then(command_in) {
            self.command = Some(command);
        }
        let diffs = fields.content.iter().flatten().filter_map(|item| match item {
            ToolCallContent::Diff(diff) => Some(ReportedEdit {
                path: root.join(&diff.path),
                old: diff.old_text.clone(),
                new: diff.new_text.clone(),
            }),
            _ => None,
        });
        let diffs: Vec<_> = diffs.collect();
        if !diffs.is_empty() {
            self.diffs = diffs;
        }
        if let Some(locations) = &fields.locations {
            self.paths = locations.iter().map(|location| root.join(&location.path)).collect();
        }
    }

    /// `None` for a call that isn't known to write.
    fn work(&self) -> Option<CallEffect> {
        let mut edited = match self.kind {
            ToolKind::Execute => {
                return Some(CallEffect::Command(
                    self.command.clone().or_else(|| self.title.clone()),
                ));
            }
            ToolKind::Edit | ToolKind::Remove => self.paths.clone(),
            _ => Vec::new(),
        };
        edited.extend(self.diffs.iter().map(|diff| diff.path.clone()));
        (!edited.is_empty()).then_some(CallEffect::Edit(edited))
    }
}
