//! What every test is built from.

pub mod asking;
mod chat;
mod machine;
mod mutator;
pub mod puppet;
#[cfg(unix)]
mod repository;
#[cfg(unix)]
mod terminal;
pub mod turn;

use std::time::{Duration, Instant};

use sightline_model::{Error, Problem, ProjectPath};

pub use chat::Chat;
pub use machine::{Machine, Screen};
pub use mutator::Mutator;

/// Waits for `check` to give something. The limit only ends a test that has failed.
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

/// Moves the core's clock forward. The agent's process knows nothing of it.
pub async fn pass_time(seconds: u64) {
    tokio::time::pause();
    if cfg!(windows) {
        // There a pipe is read by a blocking task, during which tokio doesn't move its clock itself.
        for _ in 0..seconds * 1000 {
            tokio::time::advance(Duration::from_millis(1)).await;
        }
    } else {
        tokio::time::sleep(Duration::from_secs(seconds)).await;
    }
    tokio::time::resume();
}

/// The same in one jump, as on a machine that wakes from sleep.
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
