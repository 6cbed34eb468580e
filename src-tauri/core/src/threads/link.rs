//! A thread's agent, from its start to its end.

use tokio::time::Instant;

use super::catch_up::Replay;
use super::subagents::Subagents;
use super::task::Thread;
use crate::agents::{Away, Connection, Opening, Ready};
use crate::context::Told;
use crate::store;

pub(super) struct Link {
    pub connection: Connection,
    pub ready: Option<Ready>,
    /// A mode that the agent went into by itself. It lasts only as long as the process.
    pub own_mode: Option<String>,
    /// How many tokens of the model's window were in use when the agent last said.
    pub tokens: u64,
    pub subagents: Subagents,
    pub replay: Replay,
    pub last_used: Instant,
    pub prompted: bool,
    pub ran_commands: bool,
}

impl Thread {
    /// Starts the agent, unless it runs.
    pub(super) async fn wake(&mut self) {
        if self.link.is_some() {
            return;
        }
        let away = match self.record.away_since {
            Some(since) => {
                let taken = self.services.store.run(store::threads::sessions).await;
                taken.ok().map(|taken| Away { since, taken })
            }
            None => None,
        };
        let opening = Opening {
            agent: self.record.agent.id.clone(),
            folder: self.record.project.root().to_owned(),
            session: self.record.session.as_ref().map(|session| session.id.clone()),
            may_forget: self.restore_failed,
            away,
            seat: self.seat.clone(),
            mode: self.record.agent.chosen_mode.clone(),
        };
        let connection = Connection::open(self.services.launcher.clone(), opening);
        self.link = Some(Link {
            connection,
            ready: None,
            own_mode: None,
            tokens: 0,
            subagents: Subagents::new(self.threads.clone()),
            replay: Replay::default(),
            last_used: Instant::now(),
            prompted: false,
            ran_commands: false,
        });
        self.trouble = None;
    }

    pub(super) fn ready(&self) -> Option<&Ready> {
        self.link.as_ref()?.ready.as_ref()
    }

    /// The running agent has the stored session open.
    pub(super) fn session_is_live(&self) -> bool {
        let stored = self.record.session.as_ref().map(|session| &session.id);
        self.ready().is_some_and(|ready| Some(&ready.session) == stored)
    }

    /// What the conversation has received. An agent that isn't running is expected to resume it.
    pub(super) fn told(&self) -> Told {
        let session = self.record.session.as_ref();
        let session = session.filter(|_| self.ready().is_none() || self.session_is_live());
        session.map(|session| session.told.clone()).unwrap_or_default()
    }
}
