//! Ending a call that has gone silent.

use std::pin::pin;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

/// Less than the client gives an agent to answer Stop.
const TIME_TO_END: Duration = Duration::from_secs(4);
const SHOWN_EVERY: Duration = Duration::from_millis(100);

/// What a running tool gets.
pub struct Leash {
    /// The tool then ends what it has started, and returns.
    pub end: CancellationToken,
    /// Its output so far. Any change is a sign of life.
    pub output: watch::Sender<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Watched<T> {
    Done(T),
    TimedOut,
    Stopped,
}

pub async fn watch<T, Work: Future<Output = T>>(
    seconds: u32,
    stop: &CancellationToken,
    mut show: impl FnMut(&str),
    work: impl FnOnce(Leash) -> Work,
) -> Watched<T> {
    if stop.is_cancelled() {
        return Watched::Stopped;
    }
    let (end, (output, mut changes)) = (stop.child_token(), watch::channel(String::new()));
    let _open = output.clone();
    let mut work = pin!(work(Leash { end: end.clone(), output }));
    let silence = async {
        loop {
            // One by one, so that a machine's sleep counts as one second.
            let quiet = async {
                for _ in 0..seconds {
                    sleep(Duration::from_secs(1)).await;
                }
            };
            tokio::select! {
                biased;
                _ = changes.changed() => show(&changes.borrow_and_update()),
                () = quiet => return,
            }
            sleep(SHOWN_EVERY).await;
        }
    };
    let watched = tokio::select! {
        biased;
        () = stop.cancelled() => Watched::Stopped,
        done = &mut work => return Watched::Done(done),
        () = silence => Watched::TimedOut,
    };
    end.cancel();
    let _ = timeout(TIME_TO_END, work).await;
    watched
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A tool that prints after each of these pauses, and then returns.
    async fn with_pauses(pauses: &[u64]) -> Watched<()> {
        let tool = async |leash: Leash| {
            for pause in pauses {
                leash.end.run_until_cancelled(sleep(Duration::from_secs(*pause))).await;
                leash.output.send_modify(|text| text.push('.'));
            }
        };
        watch(120, &CancellationToken::new(), |_| {}, tool).await
    }

    #[tokio::test]
    async fn nothing_starts_after_stop() {
        let (stop, mut started) = (CancellationToken::new(), false);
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
