//! Catches a panic in a thread's actor, so that it becomes a failure that the user can see.

use std::panic::AssertUnwindSafe;

use futures::FutureExt;
use sightline_model::{Error, Result};

/// Whatever `work` borrowed may be half changed after a panic, so the caller must not go on with it.
pub(crate) async fn catch_panic<T>(work: impl Future<Output = T>) -> Result<T> {
    AssertUnwindSafe(work).catch_unwind().await.map_err(|_| {
        // The panic's message can quote a user's or an agent's text, which the log never holds.
        tracing::error!("a thread's actor panicked");
        Error::ThreadPanicked
    })
}
