//! The helpers that every test is built from.

mod chat;
mod client;
mod desktop;
mod host_process;
mod machine;
mod mutator;
pub mod permissions;
#[cfg(unix)]
mod repository;
#[cfg(target_os = "linux")]
pub mod sandbox;
pub mod stepped_turn;
#[cfg(unix)]
mod terminal;
pub mod turn;

use std::time::{Duration, Instant};

use sightline_model::{Error, ErrorInfo, ProjectPath};

pub use chat::Chat;
pub use client::Core;
pub use desktop::{FakeDesktop, FileAction};
pub use host_process::HostProcess;
pub use machine::Machine;
pub use mutator::Mutator;

/// Waits until `check` returns something. `what` names the wait if it fails.
pub async fn until<T>(what: &str, mut check: impl AsyncFnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = check().await {
            return value;
        }
        // The limit only ends a test that has failed. A busy machine must stay well within it.
        assert!(start.elapsed() < Duration::from_secs(200), "never saw {what}");
        // A check can be costly, so a long wait checks less often.
        let pause =
            (start.elapsed() / 20).clamp(Duration::from_millis(5), Duration::from_millis(100));
        tokio::time::sleep(pause).await;
    }
}

/// Moves the host's clock forward. The clock of the agent's process is unaffected.
pub async fn pass_time(seconds: u64) {
    tokio::time::pause();
    if cfg!(windows) {
        // On Windows a blocking task reads each pipe, during which tokio doesn't move its clock
        // itself.
        for _ in 0..seconds * 1000 {
            tokio::time::advance(Duration::from_millis(1)).await;
        }
    } else {
        tokio::time::sleep(Duration::from_secs(seconds)).await;
    }
    tokio::time::resume();
}

/// Moves the host's clock forward in one jump, as on a machine that wakes from sleep.
pub async fn sleep_through(seconds: u64) {
    tokio::time::pause();
    tokio::time::advance(Duration::from_secs(seconds)).await;
    tokio::time::resume();
}

pub fn path(text: &str) -> ProjectPath {
    text.to_owned().try_into().unwrap()
}

/// The code of the error that `result` must hold.
#[track_caller]
pub fn code<T>(result: Result<T, Error>) -> String {
    ErrorInfo::from(result.err().expect("an error")).code
}
