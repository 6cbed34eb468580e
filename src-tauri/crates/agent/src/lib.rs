//! The built-in agent: a model, its tools and its memory, behind ACP.
//!
//! It runs inside the app, and reaches files, processes and settings only through a [`Host`].
//! This crate is internal: its interface changes without notice.

mod affinity;
mod briefing;
mod call;
mod compaction;
mod failure;
mod host;
mod mcp;
mod memory;
mod model;
mod peer;
mod session;
mod tools;
mod turn;
mod voice;
mod watchdog;

pub use affinity::{Affinity, Offered};
pub use failure::Failure;
pub use host::{Child, File, Found, Host, Limits, Program, Setup};
pub use mcp::{Server, ServerState, visit_server};
pub use model::{Endpoint, Model, Provider};
pub use peer::serve;
pub use session::READ_ONLY_MODE;
pub use tools::{Effect, Tool, own_tools};

/// What it asks its client before each request to the model and each call.
pub const AFFINITY_METHOD: &str = "_sightline/affinity";
/// What it tells its client when its model can't be used. The parameters are a [`Failure`].
pub const STATUS_METHOD: &str = "_sightline/status";

/// Runs what may block away from the async workers.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    match tokio::task::spawn_blocking(work).await {
        Ok(value) => value,
        Err(error) if error.is_panic() => std::panic::resume_unwind(error.into_panic()),
        // Only a runtime that is shutting down cancels the work, and it drops this task next.
        Err(_) => std::future::pending().await,
    }
}

/// What a lock guards here stays valid through a panic, so poisoning is of no interest.
pub fn locked<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

/// An error with its causes, since a library's own words are often only "error sending request".
pub fn with_causes(error: &(dyn std::error::Error + 'static)) -> String {
    let chain = std::iter::successors(Some(error), |it| it.source()).map(ToString::to_string);
    let all = chain
        .reduce(|all, cause| if all.contains(&cause) { all } else { format!("{all}: {cause}") })
        .unwrap_or_default();
    // rmcp begins with the name of its transport's type, and an address's query can hold a key.
    let words = all.split_once("] error: ").map_or(&*all, |it| it.1).split(' ');
    let bare = words.map(|word| match word.split_once('?') {
        Some((address, _)) if address.contains("://") => address.trim_start_matches('('),
        _ => word,
    });
    bare.collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    }
}
