//! A thread's part in finding out what its turns change: it tells the recording when its agent's
//! commands and edits begin and end.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use agent_client_protocol::v1::schema::{
    SessionId, SessionUpdate, ToolCallContent, ToolCallStatus, ToolCallUpdate,
};
use sightline_model::{Entry, ToolKind};
use sightline_undo::{Progress, Recording, Reported, Work};

use crate::gate::Held;
use crate::guarding::Bypass;
use crate::task::Thread;

/// The turn that is being recorded. It outlasts `Turn`, until its changes are known.
pub(crate) struct Recorder {
    pub recording: Recording,
    /// The agent's calls that haven't ended, by `call_key`.
    calls: HashMap<String, Call>,
    /// The allowed requests that wait for their copies, by `call_key`.
    pub held: HashMap<String, Held>,
    /// How many looks at the files are under way. The agent's next reports wait for them.
    looks: usize,
    is_slow: bool,
    /// The message got through.
    pub worked: bool,
}

/// A call as the agent reported it. Unlike the transcript's, it is neither masked nor shortened.
#[derive(Default)]
struct Call {
    kind: ToolKind,
    title: Option<String>,
    command: Option<String>,
    places: Vec<PathBuf>,
    reported: Vec<Reported>,
    /// When its first report came, in milliseconds since 1970.
    since: i64,
    asked: bool,
}

/// A sub-agent may use the same ids as its parent.
pub(crate) fn call_key(session: &SessionId, update: &ToolCallUpdate) -> String {
    format!("{session} {}", update.tool_call_id)
}

impl Recorder {
    pub fn new(recording: Recording) -> Self {
        Self {
            recording,
            calls: HashMap::new(),
            held: HashMap::new(),
            looks: 0,
            is_slow: false,
            worked: true,
        }
    }

    pub fn is_looking(&self) -> bool {
        self.looks > 0
    }
}

impl Call {
    fn merge(&mut self, update: &ToolCallUpdate, root: &Path) {
        let fields = &update.fields;
        if let Some(kind) = fields.kind {
            self.kind = sightline_acp::tool_kind(kind);
        }
        if fields.title.is_some() {
            self.title.clone_from(&fields.title);
        }
        if let Some(command) =
            fields.raw_input.as_ref().and_then(sightline_acp::tool_update::command_in)
        {
            self.command = Some(command);
        }
        let diffs = fields.content.iter().flatten().filter_map(|item| match item {
            ToolCallContent::Diff(diff) => Some(Reported {
                place: root.join(&diff.path),
                old: diff.old_text.clone(),
                new: diff.new_text.clone(),
            }),
            _ => None,
        });
        let diffs: Vec<_> = diffs.collect();
        if !diffs.is_empty() {
            self.reported = diffs;
        }
        if let Some(locations) = &fields.locations {
            self.places = locations.iter().map(|it| root.join(&it.path)).collect();
        }
    }

    fn edited(&self) -> Vec<PathBuf> {
        let edits = matches!(self.kind, ToolKind::Edit | ToolKind::Remove);
        let named = self.places.iter().filter(|_| edits);
        named.chain(self.reported.iter().map(|it| &it.place)).cloned().collect()
    }

    /// `None` for a call that isn't known to write.
    fn work(&self) -> Option<Work> {
        if self.kind == ToolKind::Execute {
            return Some(Work::Command(self.command.clone().or_else(|| self.title.clone())));
        }
        Some(self.edited()).filter(|it| !it.is_empty()).map(Work::Edit)
    }
}

impl Thread {
    pub(crate) fn start_recording(&mut self, position: u32, is_prompted: bool) {
        let (history, record) = (&self.services.history, &self.record);
        let recording =
            history.begin(record.id.clone(), position, record.project.root(), is_prompted);
        self.recorder = Some(Recorder::new(recording));
        self.watch_unless_asked();
    }

    /// An agent that asks before it writes needn't wait long for the first snapshot, because its
    /// first change will.
    pub(crate) fn may_prompt(&self) -> bool {
        self.recorder
            .as_ref()
            .is_some_and(|it| it.recording.has_begun() || it.is_slow && self.asks_before_writing())
    }

    /// Whether the message, or a change, is kept waiting by a first snapshot that takes long.
    pub(crate) fn is_copying(&self) -> bool {
        let (Some(turn), Some(recorder)) = (&self.turn, &self.recorder) else { return false };
        let message_waits = recorder.is_slow && turn.is_starting() && self.ready().is_some();
        !recorder.recording.has_begun() && (message_waits || !recorder.held.is_empty())
    }

    fn asks_before_writing(&self) -> bool {
        self.bypass() == Bypass::default() && self.ready().is_some_and(|it| !it.may_not_ask)
    }

    pub(crate) fn watch_unless_asked(&mut self) {
        let may_not_ask = self.ready().is_some() && !self.asks_before_writing();
        if let Some(recorder) = self.recorder.as_mut().filter(|_| may_not_ask) {
            recorder.recording.keep_watch();
        }
    }

    pub(crate) async fn hear_recording(&mut self, progress: Progress) {
        let Some(recorder) = &mut self.recorder else { return };
        match progress {
            Progress::Slow => {
                recorder.is_slow = true;
                self.prompt();
            }
            Progress::Begun => self.prompt(),
            Progress::Cleared { call, is_complete } => self.release(&call, is_complete).await,
            Progress::Looked => recorder.looks -= 1,
        }
    }

    /// A call that asks isn't running, whatever the agent has said, until it has been allowed.
    pub(crate) fn record_request(&mut self, session: &SessionId, update: &ToolCallUpdate) {
        let Some(recorder) = &mut self.recorder else { return };
        let key = call_key(session, update);
        recorder.recording.withdraw(&key);
        let call = recorder.calls.entry(key).or_default();
        call.merge(update, self.record.project.root());
        call.asked = true;
    }

    pub(crate) fn record_update(&mut self, session: &SessionId, update: &SessionUpdate) {
        let update = match update {
            SessionUpdate::ToolCall(call) => &ToolCallUpdate::from(call.clone()),
            SessionUpdate::ToolCallUpdate(update) => update,
            _ => return,
        };
        let asks = self.asks_before_writing();
        // Such an agent's commands write only once they have been allowed out of its sandbox.
        let is_boxed = asks && self.habits().allow_lifts_sandbox;
        let since = self.link.as_ref().map_or(0, |it| it.connection.report_not_before());
        let Some(Recorder { recording, calls, held, looks, .. }) = &mut self.recorder else {
            return;
        };
        let key = call_key(session, update);
        let call = calls.entry(key.clone()).or_insert_with(|| Call { since, ..Call::default() });
        let was_command = call.kind == ToolKind::Execute;
        call.merge(update, self.record.project.root());

        let status = update.fields.status;
        let has_ended = matches!(status, Some(ToolCallStatus::Completed | ToolCallStatus::Failed));
        let is_command = call.kind == ToolKind::Execute;
        let may_run = has_ended || !asks || status == Some(ToolCallStatus::InProgress);
        if let Some(work) =
            call.work().filter(|_| may_run && !call.asked && !(is_command && is_boxed))
        {
            recording.notice(&key, work, call.since);
            if is_command && !was_command {
                recording.glance();
            }
        }
        if !has_ended {
            return;
        }
        held.remove(&key);
        let Some(call) = calls.remove(&key) else { return };
        let edit_failed =
            status == Some(ToolCallStatus::Failed) && matches!(call.work(), Some(Work::Edit(_)));
        if edit_failed {
            recording.withdraw(&key);
        } else if recording.finish(&key, call.work(), call.reported) {
            *looks += 1;
        }
    }

    /// Once the turn has ended. What says how it ended stays last.
    pub(crate) async fn conclude(&mut self) {
        if self.ready().is_none() {
            self.dismiss_lasting_questions();
        }
        let Some(Recorder { recording, worked, .. }) =
            self.recorder.take_if(|_| self.turn.is_none())
        else {
            return;
        };
        let Some(changes) = recording.end(worked).await else { return };
        let ending = match self.transcript.last() {
            Some(Entry::Failure { .. } | Entry::Notice { .. }) => {
                self.transcript.take_from(self.transcript.len() - 1)
            }
            _ => Vec::new(),
        };
        for entry in [Entry::Changes(Box::new(changes))].into_iter().chain(ending) {
            self.transcript.push(entry);
        }
    }
}
