//! No write passes before its snapshot exists: an allowed request gets its answer only once what
//! it may change has been copied.

use sightline_model::{Entry, ToolCall, ToolState};
use sightline_risk::{Access, Level, Request};
use sightline_undo::Work;

use crate::approval::Approval;
use crate::task::Thread;

/// A request that has been allowed, and hasn't been answered yet.
pub(crate) struct Held {
    approval: Approval,
    call: ToolCall,
    /// Of its entry. A sub-agent's request that a rule let through has none here.
    position: Option<u32>,
    work: Work,
}

impl Thread {
    /// Lets an allowed request through: at once if it only reads.
    pub(crate) fn pass(&mut self, approval: Approval, call: ToolCall, position: Option<u32>) {
        let root = self.record.project.root();
        let work = match approval.request() {
            _ if approval.rating().access == Access::Read => return approval.allow(),
            Request::Read(_) | Request::Fetch(_) => return approval.allow(),
            Request::Edit(paths) | Request::Delete(paths) if !paths.is_empty() => {
                Work::Edit(paths.iter().map(|it| root.join(it)).collect())
            }
            _ => Work::Command(None),
        };
        // Every turn has a recorder. Without a turn the request is dropped, which cancels it.
        let Some(recorder) = &mut self.recorder else { return };
        recorder.recording.clear(approval.key(), work.clone());
        recorder.held.insert(approval.key().to_owned(), Held { approval, call, position, work });
    }

    /// Unless the copies are complete, the request may turn out to be dangerous, and gets a new card.
    pub(crate) async fn release(&mut self, key: &str, is_complete: bool) {
        let Some(held) = self.recorder.as_mut().and_then(|it| it.held.remove(key)) else { return };
        let Held { mut approval, mut call, position, work } = held;
        if !is_complete && approval.rating().level < Level::Dangerous {
            let verdict = match self.rate_again(&mut approval).await {
                Ok(verdict) => verdict,
                Err(error) => return self.transcript.warn_of([error]),
            };
            if verdict.level == Level::Dangerous {
                call.state = ToolState::Asking;
                let position = self.transcript.put(position, Entry::Tool { call: call.into() });
                self.apply(position, approval, verdict);
                return self.refresh_activity();
            }
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.recording.start(key, work);
        }
        approval.allow();
        self.refresh_activity();
    }

    /// Answers the waiting requests with "cancelled".
    pub(crate) fn drop_held(&mut self) {
        let held = self.recorder.iter_mut().flat_map(|it| it.held.drain());
        for position in held.filter_map(|(_, it)| it.position).collect::<Vec<_>>() {
            self.transcript.cancel(position);
        }
    }
}
