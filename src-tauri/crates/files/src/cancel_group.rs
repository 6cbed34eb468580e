//! Cancels all the running work of one kind, such as searches or copies.

use std::sync::Mutex;

use sightline_support::locked;
use tokio_util::sync::CancellationToken;

/// The cancellation token that the running work of one kind shares.
#[derive(Default)]
// RENAME: CancelGroup
pub struct Job(Mutex<CancellationToken>);

impl Job {
    /// Returns the token for work that runs beside whatever of its kind is running.
    pub fn join(&self) -> CancellationToken {
        locked(&self.0).clone()
    }

    /// Cancels what is running, and returns the token for the work that comes next.
    pub fn restart(&self) -> CancellationToken {
        let next = CancellationToken::new();
        let previous = std::mem::replace(&mut *locked(&self.0), next.clone());
        previous.cancel();
        next
    }
}
