//! Ends a turn whose actor is gone, because the app was killed or the actor panicked.

use sightline_model::Error;

use crate::chat::ending::{EndReason, Ending};
use crate::chat::recorder::Recorder;
use crate::context::ThreadContext;

/// Ends the turn that a stored chat was in when the app was killed.
pub(crate) async fn end_killed_turn(cx: &mut ThreadContext) {
    let recording = cx.services.history.take_interrupted_turn(Some(&cx.data.header.id));
    end_lost_turn(cx, recording.map(Recorder::new), EndReason::Killed).await;
    cx.attention.skip_activity(&cx.data.header);
}

/// Shows `error` in a chat that has been loaded again after a panic, and ends the turn it was in.
pub(crate) async fn show_panic(cx: &mut ThreadContext, recorder: Option<Recorder>, error: Error) {
    let was_answered = !cx.data.header.activity.is_busy();
    let reason = EndReason::Failed { error: error.into(), stderr: String::new(), was_answered };
    end_lost_turn(cx, recorder, reason).await;
}

/// Ends a turn of which only the stored entries are left, and perhaps its recorder.
async fn end_lost_turn(cx: &mut ThreadContext, recorder: Option<Recorder>, reason: EndReason) {
    let changes = match recorder {
        Some(recorder) => recorder.finish().await,
        None => None,
    };
    cx.data.transcript.cancel_open_entries(|_| false);
    Ending::new(reason, false, None).write(&mut cx.data, changes, false);
    cx.data.composer.reconcile(&cx.data.transcript, &cx.data.queue);
}
