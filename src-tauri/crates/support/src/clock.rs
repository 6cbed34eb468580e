//! Measures the time during which the machine is awake.
//!
//! Some systems' clocks run on while they sleep, and no time limit should. Seconds are therefore
//! counted one by one, so that a sleep of any length costs at most one.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use tokio::sync::watch;
use tokio::time::sleep;
use tokio_util::task::AbortOnDropHandle;

const SECOND: Duration = Duration::from_secs(1);

/// Counts the seconds since its start during which the machine was awake.
pub struct Stopwatch {
    seconds: watch::Receiver<u32>,
    _task: AbortOnDropHandle<()>,
}

impl Stopwatch {
    pub fn start() -> Self {
        let (count, seconds) = watch::channel(0);
        let task = tokio::spawn(async move {
            loop {
                sleep(SECOND).await;
                count.send_modify(|seconds| *seconds += 1);
            }
        });
        Self { seconds, _task: AbortOnDropHandle::new(task) }
    }

    pub fn seconds(&self) -> u32 {
        *self.seconds.borrow()
    }

    /// Waits until the count of seconds changes.
    pub async fn tick(&mut self) {
        if self.seconds.changed().await.is_err() {
            std::future::pending().await
        }
    }
}

/// Awaits `work`, or returns `None` once it has taken this many seconds of time awake.
pub async fn within<T>(seconds: u32, work: impl Future<Output = T>) -> Option<T> {
    let time_limit = async {
        for _ in 0..seconds {
            sleep(SECOND).await;
        }
    };
    tokio::select! {
        biased;
        output = work => Some(output),
        () = time_limit => None,
    }
}

/// Returns the wall-clock time, in milliseconds since 1970.
pub fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_millis() as i64)
}
