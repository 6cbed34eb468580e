//! When an agent that has died is started again. Such a restart never sends a message again.

use std::time::Duration;

use tokio::time::{Instant, sleep_until};

use crate::view::types::ConnectionState;

/// The attempts come after one second, two and four. The user's next message, or Retry, gives as
/// many again.
const ATTEMPTS: u32 = 3;

#[derive(Default)]
pub(super) struct ReconnectBackoff {
    attempts: u32,
    due: Option<Instant>,
}

impl ReconnectBackoff {
    pub fn has_tried(&self) -> bool {
        self.attempts > 0
    }

    /// Sets the timer for another attempt. Returns `false` if none is left.
    pub fn schedule(&mut self) -> bool {
        if self.attempts >= ATTEMPTS {
            return false;
        }
        self.due = Some(Instant::now() + Duration::from_secs(1 << self.attempts));
        self.attempts += 1;
        true
    }

    pub fn clear_timer(&mut self) {
        self.due = None;
    }

    /// Waits for the timer, and for ever if it isn't set.
    pub async fn due(&self) {
        match self.due {
            Some(due) => sleep_until(due).await,
            None => std::future::pending().await,
        }
    }

    /// The state of a connection that is being made, or is about to be made again.
    pub fn connection_state(&self, is_starting: bool) -> Option<ConnectionState> {
        if self.due.is_some() || is_starting && self.has_tried() {
            return Some(ConnectionState::Reconnecting { attempt: self.attempts, of: ATTEMPTS });
        }
        is_starting.then_some(ConnectionState::Connecting)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_three_attempts() {
        let mut backoff = ReconnectBackoff::default();
        assert_eq!(backoff.connection_state(true), Some(ConnectionState::Connecting));

        for attempt in 1..=3 {
            assert!(backoff.schedule());
            let reconnecting = Some(ConnectionState::Reconnecting { attempt, of: 3 });
            assert_eq!(backoff.connection_state(false), reconnecting);
            backoff.clear_timer();
            assert_eq!(backoff.connection_state(true), reconnecting);
        }

        assert!(!backoff.schedule());
        assert_eq!(backoff.connection_state(false), None);
    }
}
