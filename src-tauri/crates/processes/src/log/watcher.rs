//! Follows a log for one client, at a pace that a flood can't raise.

use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use crate::info::ProcessOutput;
use crate::log::buffer::ProcessLog;

const MIN_INTERVAL: Duration = Duration::from_millis(50);
/// Each byte puts the next output off by this much, which comes to two megabytes a second.
const DELAY_PER_BYTE: Duration = Duration::from_nanos(500);

pub struct LogWatcher {
    log: watch::Receiver<ProcessLog>,
    offset: Option<u64>,
    due: Instant,
}

impl LogWatcher {
    pub(crate) fn new(log: watch::Receiver<ProcessLog>, offset: Option<u64>) -> Self {
        Self { log, offset, due: Instant::now() }
    }

    /// Waits for output that the client lacks. Returns `None` once the process has left the list.
    pub async fn next_output(&mut self) -> Option<ProcessOutput> {
        sleep_until(self.due).await;
        let offset = self.offset;
        let output =
            self.log.wait_for(|log| Some(log.end()) != offset).await.ok()?.output_after(offset);
        self.offset = Some(output.end);
        self.due = Instant::now() + MIN_INTERVAL + DELAY_PER_BYTE * output.text.len() as u32;
        Some(output)
    }
}
