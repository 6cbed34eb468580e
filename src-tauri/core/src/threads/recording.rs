//! A thread's part in finding out what its turns change.

use std::path::PathBuf;

use super::task::Thread;
use super::{Entry, ToolCall, ToolKind, ToolState};
use crate::changes::{Author, Recording};

/// The turn that is being recorded. It outlasts `Turn`, until its changes are known.
pub(super) struct Recorder {
    recording: Recording,
    /// Edits that the agent has just reported as done.
    unseen: Vec<PathBuf>,
    /// The message got through.
    pub worked: bool,
}

impl Recorder {
    pub fn new(recording: Recording, worked: bool) -> Self {
        Self { recording, unseen: Vec::new(), worked }
    }
}

impl Thread {
    /// The agent must not get the message before this returns.
    pub(super) async fn start_recording(&mut self, position: u32) {
        let (history, record) = (&self.services.history, &self.record);
        let recording = history.begin(record.id.clone(), position, record.project.root()).await;
        self.recorder = Some(Recorder::new(recording, true));
    }

    fn edited_by(&self, call: &ToolCall) -> Vec<PathBuf> {
        let edits = matches!(call.kind, ToolKind::Edit | ToolKind::Remove);
        let named = call.paths.iter().filter(|_| edits).chain(call.diffs.iter().map(|it| &it.path));
        named.map(|path| self.record.project.root().join(path)).collect()
    }

    /// The agent waits for an answer, so whatever has changed in these files is not this call's.
    pub(super) async fn look_before(&mut self, call: &ToolCall) {
        self.services.history.sight(self.edited_by(call), Author::Unknown).await;
    }

    pub(super) fn note_if_done(&mut self, call: &ToolCall) {
        let edited = if call.state == ToolState::Done { self.edited_by(call) } else { Vec::new() };
        let Some(recorder) = self.recorder.as_mut().filter(|_| !edited.is_empty()) else { return };
        recorder.unseen.extend(edited);
        for diff in &call.diffs {
            let added = diff.hunks.lines().filter_map(|it| it.strip_prefix('+')).map(str::trim);
            let place = self.record.project.root().join(&diff.path);
            let claimed = recorder.recording.claims.entry(place).or_default();
            claimed.extend(added.filter(|it| !it.is_empty()).map(str::to_owned));
        }
    }

    pub(super) async fn look_at_edits(&mut self) {
        let Some(Recorder { recording, unseen, .. }) = &mut self.recorder else { return };
        recording.reported.extend(unseen.iter().cloned());
        self.services.history.sight(std::mem::take(unseen), Author::Turn(recording.id)).await;
    }

    /// Once the turn has ended. What says how it ended stays last.
    pub(super) async fn conclude(&mut self) {
        let Some(recorder) = self.recorder.take_if(|_| self.turn.is_none()) else { return };
        let Some(changes) = self.services.history.end(recorder.recording, recorder.worked).await
        else {
            return;
        };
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
