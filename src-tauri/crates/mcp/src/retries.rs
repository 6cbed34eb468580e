//! Runs a tool call under its time limit, and repeats it after an error that may pass.

use std::time::Duration;

use sightline_settings::ToolLimits;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use crate::watchdog::{ToolControl, Watched, watch};

const FIRST_BACKOFF: Duration = Duration::from_millis(500);
const MAX_DOUBLINGS: u32 = 4;

pub enum RunEvent<'a> {
    /// The call's output so far, or its latest progress.
    Output(&'a str),
    /// An attempt failed with `error`, and attempt `number` follows after a pause.
    Retrying { number: u32, error: &'a str },
}

/// Runs `work` until an attempt ends for good. `reason_to_retry` returns the text of an error that
/// may pass, and must return `None` for a tool that can't be repeated.
pub async fn run_with_retries<T, Work: Future<Output = T>>(
    limits: ToolLimits,
    stop: &CancellationToken,
    reason_to_retry: impl Fn(&T) -> Option<String>,
    mut on_event: impl FnMut(RunEvent<'_>),
    work: impl Fn(ToolControl) -> Work,
) -> Watched<T> {
    let mut attempt = 1;
    loop {
        let on_output = |output: &str| on_event(RunEvent::Output(output));
        let watched = watch(limits.timeout_seconds, stop, on_output, &work).await;
        let error = match &watched {
            Watched::Done(outcome) if attempt < limits.max_attempts => reason_to_retry(outcome),
            _ => None,
        };
        let Some(error) = error else { return watched };
        let backoff = FIRST_BACKOFF * (1 << (attempt - 1).min(MAX_DOUBLINGS));
        attempt += 1;
        on_event(RunEvent::Retrying { number: attempt, error: &error });
        if stop.run_until_cancelled(sleep(backoff)).await.is_none() {
            return Watched::Stopped;
        }
    }
}
