//! A way to cancel long work of one kind.

use std::sync::Mutex;

use sightline_support::locked;
use tokio_util::sync::CancellationToken;

#[derive(Default)]
pub struct Job(Mutex<CancellationToken>);

impl Job {
    /// For work that runs beside whatever of its kind is running.
    pub fn join(&self) -> CancellationToken {
        locked(&self.0).clone()
    }

    /// Cancels what is running, and gives the token for what comes next.
    pub fn restart(&self) -> CancellationToken {
        let next = CancellationToken::new();
        std::mem::replace(&mut *locked(&self.0), next.clone()).cancel();
        next
    }
}
