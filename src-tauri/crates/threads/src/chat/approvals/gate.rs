//! No write passes before its snapshot exists: an allowed request gets its answer only once what
//! it may change has been copied.

use std::collections::HashMap;
use std::path::Path;

use sightline_guard::ToolRequest;
use sightline_model::ToolCall;
use sightline_risk::{Access, Level, Rating, RatingRequest};
use sightline_undo::CallEffect;

use crate::chat::approvals::request::{NewRequest, PendingRequest};
use crate::chat::recorder::Recorder;
use crate::data::transcript::Transcript;

/// The allowed requests that wait for their copies, by `call_key`.
#[derive(Default)]
pub(crate) struct Gate {
    held: HashMap<String, HeldRequest>,
}

/// A request that has been allowed, and hasn't been answered yet.
pub(crate) struct HeldRequest {
    request: PendingRequest,
    level: Level,
    call: ToolCall,
    /// The call's entry. A sub-agent's request that a rule let through has none in this thread.
    position: Option<u32>,
    work: CallEffect,
}

impl Gate {
    pub fn is_empty(&self) -> bool {
        self.held.is_empty()
    }

    /// Lets an allowed request through: at once if it only reads, and otherwise after its copy.
    pub fn admit(
        &mut self,
        recorder: &mut Recorder,
        root: &Path,
        (request, rating): (PendingRequest, Rating),
        call: ToolCall,
        position: Option<u32>,
    ) {
        let work = match &request.asked().request {
            _ if rating.access == Access::Read => return request.allow(),
            RatingRequest::Read(_) | RatingRequest::Fetch(_) => return request.allow(),
            RatingRequest::Edit(paths) | RatingRequest::Delete(paths) if !paths.is_empty() => {
                CallEffect::Edit(paths.iter().map(|path| root.join(path)).collect())
            }
            _ => CallEffect::Command(None),
        };
        let key = request.key().to_owned();
        recorder.copy_before(&key, work.clone());
        self.held.insert(key, HeldRequest { request, level: rating.level, call, position, work });
    }

    pub fn take(&mut self, key: &str) -> Option<HeldRequest> {
        self.held.remove(key)
    }

    pub fn cancel_all(&mut self, transcript: &mut Transcript) {
        for (_, held) in self.held.drain() {
            held.cancel(transcript);
        }
    }
}

impl HeldRequest {
    pub fn asked(&self) -> &ToolRequest {
        self.request.asked()
    }

    pub fn was_dangerous(&self) -> bool {
        self.level == Level::Dangerous
    }

    /// Tells the agent that the call may run.
    pub fn release(self, recorder: &mut Recorder) {
        recorder.start_call(self.request.key(), self.work);
        self.request.allow();
    }

    pub fn cancel(self, transcript: &mut Transcript) {
        if let Some(position) = self.position {
            transcript.cancel(position);
        }
    }

    /// Takes the permission back, so that the request gets a new card.
    pub fn reopen(self) -> NewRequest {
        let Self { request, call, position, .. } = self;
        NewRequest { request, call, position, subagent: None }
    }
}
