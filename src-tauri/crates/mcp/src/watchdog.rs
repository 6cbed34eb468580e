//! Ends a tool call that has gone silent, or that the user has stopped.

use std::pin::pin;
use std::time::Duration;

use sightline_support::within;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

/// How long a cancelled tool gets to end. This is less than the app gives an agent to answer Stop.
const TIME_TO_END: Duration = Duration::from_secs(4);
/// The shortest time between two reports of a tool's output.
const OUTPUT_INTERVAL: Duration = Duration::from_millis(100);

/// A running tool's link to its watchdog.
pub struct ToolControl {
    /// Once this is cancelled, the tool must end what it has started, and return.
    pub cancel: CancellationToken,
    /// The tool's output so far. Every send resets the time limit, even one of the same text.
    pub output: watch::Sender<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Watched<T> {
    Done(T),
    TimedOut,
    Stopped,
}

/// Runs `work` until it ends, `stop` is cancelled, or it sends no output for `seconds`.
pub async fn watch<T, Work: Future<Output = T>>(
    seconds: u32,
    stop: &CancellationToken,
    mut on_output: impl FnMut(&str),
    work: impl FnOnce(ToolControl) -> Work,
) -> Watched<T> {
    if stop.is_cancelled() {
        return Watched::Stopped;
    }
    let cancel = stop.child_token();
    let (output, mut changes) = watch::channel(String::new());
    // This sender keeps the channel open if the tool drops its own, which is no sign of life.
    let _keep_open = output.clone();
    let mut work = pin!(work(ToolControl { cancel: cancel.clone(), output }));
    let silence = async {
        let mut reported = String::new();
        while within(seconds, changes.changed()).await.is_some() {
            if *changes.borrow_and_update() != reported {
                reported.clone_from(&changes.borrow());
                on_output(&reported);
            }
            sleep(OUTPUT_INTERVAL).await;
        }
    };
    let watched = tokio::select! {
        biased;
        () = stop.cancelled() => Watched::Stopped,
        done = &mut work => return Watched::Done(done),
        () = silence => Watched::TimedOut,
    };
    cancel.cancel();
    if timeout(TIME_TO_END, work).await.is_err() {
        tracing::warn!("a cancelled tool did not end in time");
    }
    watched
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Watches a tool that prints after each of these pauses, and then returns.
    async fn with_pauses(pauses: &[u64]) -> Watched<()> {
        let tool = async |control: ToolControl| {
            for pause in pauses {
                control.cancel.run_until_cancelled(sleep(Duration::from_secs(*pause))).await;
                control.output.send_modify(|text| text.push('.'));
            }
        };
        watch(120, &CancellationToken::new(), |_| {}, tool).await
    }

    #[tokio::test]
    async fn nothing_starts_after_stop() {
        let stop = CancellationToken::new();
        let mut started = false;
        stop.cancel();
        assert_eq!(watch(1, &stop, |_| {}, async |_| started = true).await, Watched::Stopped);
        assert!(!started);
    }

    #[tokio::test(start_paused = true)]
    async fn only_silence_counts() {
        assert_eq!(with_pauses(&[119; 20]).await, Watched::Done(()));
        assert_eq!(with_pauses(&[121]).await, Watched::TimedOut);
        assert_eq!(with_pauses(&[119, 119, 121]).await, Watched::TimedOut);
    }
}
