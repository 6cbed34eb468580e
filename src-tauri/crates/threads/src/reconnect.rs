//! The state of a thread's connection, and starting again an agent that has died. No message is
//! ever sent again by that.

use std::time::Duration;

use serde::Serialize;
use sightline_model::{Activity, Error};
use tokio::time::Instant;
use ts_rs::TS;

use crate::task::Thread;

/// After one second, two and four. The user's next message, or Retry, gives as many again.
const ATTEMPTS: u32 = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum ConnectionState {
    /// The next message starts the agent.
    Asleep,
    Connecting,
    Idle,
    Streaming,
    Awaiting,
    Error,
    Reconnecting {
        attempt: u32,
        of: u32,
    },
    /// Until the user retries.
    Disconnected,
}

#[derive(Default)]
pub(crate) struct Redial {
    pub attempt: u32,
    pub at: Option<Instant>,
}

impl Thread {
    /// The agent has gone, and `fail` has been told.
    pub(crate) fn lose_link(&mut self, error: Error) {
        let had_started = self.ready().is_some() || self.redial.attempt > 0;
        self.link = None;
        let died = matches!(
            error,
            Error::AgentExited { .. }
                | Error::AgentDisconnected { .. }
                | Error::AgentStartTimedOut { .. }
        );
        if !(died && had_started && self.record.session.is_some()) {
            return;
        }
        if self.redial.attempt < ATTEMPTS {
            self.redial.at = Some(Instant::now() + Duration::from_secs(1 << self.redial.attempt));
            self.redial.attempt += 1;
            self.trouble = None;
        } else {
            self.trouble = Some(error.into());
        }
    }

    pub(crate) fn connection_state(&self) -> ConnectionState {
        let Redial { attempt, at } = self.redial;
        let starting = self.link.is_some() && self.ready().is_none();
        match self.record.activity {
            _ if at.is_some() || starting && attempt > 0 => {
                ConnectionState::Reconnecting { attempt, of: ATTEMPTS }
            }
            _ if starting => ConnectionState::Connecting,
            Activity::Waiting => ConnectionState::Awaiting,
            activity if activity.is_busy() => ConnectionState::Streaming,
            _ if self.trouble.is_some() => ConnectionState::Disconnected,
            Activity::Failed => ConnectionState::Error,
            _ if self.link.is_some() => ConnectionState::Idle,
            _ => ConnectionState::Asleep,
        }
    }
}
