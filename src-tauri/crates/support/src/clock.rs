//! Time during which the machine was awake. Some systems' clocks run on while they sleep, and no
//! time limit should, so seconds are counted one by one: a sleep of any length costs at most one.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use tokio::sync::watch;
use tokio::time::sleep;
use tokio_util::task::AbortOnDropHandle;

const SECOND: Duration = Duration::from_secs(1);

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

    pub async fn tick(&mut self) {
        if self.seconds.changed().await.is_err() {
            std::future::pending().await
        }
    }
}

/// `None` if `work` takes longer.
pub async fn within<T>(seconds: u32, work: impl Future<Output = T>) -> Option<T> {
    tokio::select! {
        biased;
        done = work => Some(done),
        () = async { for _ in 0..seconds { sleep(SECOND).await } } => None,
    }
}

/// Milliseconds since 1970.
pub fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_millis() as i64)
}
