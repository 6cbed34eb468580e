//! The helpers that every test is built from.

pub mod asking;
mod chat;
mod client;
mod host_process;
mod machine;
mod mutator;
pub mod puppet;
#[cfg(unix)]
mod repository;
mod screen;
#[cfg(unix)]
mod terminal;
pub mod turn;

use std::time::{Duration, Instant};

use sightline_model::{Error, Problem, ProjectPath};

pub use chat::Chat;
pub use client::Core;
pub use host_process::HostProcess;
pub use machine::Machine;
pub use mutator::Mutator;
pub use screen::{FileAction, Screen};

/// Waits until `check` returns something. The time limit only ends a test that has failed.
pub async fn until<T>(what: &str, mut check: impl AsyncFnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = check().await {
            return value;
        }
        assert!(start.elapsed() < Duration::from_secs(50), "never saw {what}");
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
}

/// Moves the host's clock forward. The agent's process knows nothing of that.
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

#[track_caller]
pub fn code<T>(result: Result<T, Error>) -> String {
    Problem::from(result.err().expect("an error")).code
}
