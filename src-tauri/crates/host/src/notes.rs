//! Tells threads about undos and reverts, whose notes wait in the undo history's own database.

use std::sync::Arc;

use sightline_model::Error;
use sightline_threads::Threads;
use sightline_undo::{History, UndoNote};

/// Hands each waiting note to its thread. A note that can't be delivered is tried again next time.
pub(crate) async fn deliver(history: &Arc<History>, threads: &Threads) {
    let notes = history.run(|history| history.notes()).await.unwrap_or_default();
    for UndoNote { record, thread, text } in notes {
        if matches!(threads.add_note(&thread, text).await, Ok(()) | Err(Error::ThreadMissing))
            && let Err(error) = history.run(move |history| history.forget_note(record)).await
        {
            tracing::warn!(%error, "a delivered note was not removed");
        }
    }
    // The project's rules may be among the files that were changed.
    threads.reload_rules();
}
