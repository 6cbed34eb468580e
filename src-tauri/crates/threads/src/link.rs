//! A thread's agent, from its start to its end.

use std::collections::VecDeque;

use sightline_acp::{Account, Away, Connection, Opening, Ready, trust};
use sightline_model::Told;
use sightline_store as store;

use crate::catch_up::Replay;
use crate::subagents::Subagents;
use crate::task::Thread;
use crate::unprompted::TurnEnd;
use crate::volume::Volume;

pub(crate) struct Link {
    pub connection: Connection,
    pub ready: Option<Ready>,
    /// A mode that the agent went into by itself. It lasts only as long as the process.
    pub own_mode: Option<String>,
    /// How many tokens of the model's window were in use when the agent last said.
    pub tokens: u64,
    pub subagents: Subagents,
    pub replay: Replay,
    pub volume: Volume,
    pub account: Option<Account>,
    /// The ids of choices that the agent failed to take. The next start tries them again.
    pub unmet: Vec<String>,
    /// The ids of those that it has yet to answer, in order.
    pub unanswered: VecDeque<String>,
    /// The connection's age then.
    pub last_used: u32,
    pub prompted: bool,
    pub last_turn_end: Option<TurnEnd>,
    pub ran_commands: bool,
    /// Its model can't be used, and a new start looks again.
    pub unwell: bool,
}

impl Thread {
    /// Starts the agent, unless it runs or the project holds something that the user hasn't trusted.
    pub(crate) async fn wake(&mut self) {
        self.redial.at = None;
        self.link.take_if(|link| link.unwell);
        if self.link.is_some() {
            return;
        }
        let (store, home) = (&self.services.store, &self.services.launcher.config().home);
        match trust::pending(store, &self.record.project, home).await {
            Ok(findings) => self.untrusted = findings,
            Err(error) => return self.fail(error),
        }
        self.refresh_activity();
        if !self.untrusted.is_empty() {
            return;
        }
        let away = match self.record.away_since {
            Some(since) => {
                let taken = self.services.store.run(store::threads::sessions).await;
                let own = self.services.launcher.own_sessions();
                taken
                    .ok()
                    .map(|taken| Away { since, taken: own.into_iter().chain(taken).collect() })
            }
            None => None,
        };
        let opening = Opening {
            agent: self.record.agent.id.clone(),
            folder: self.record.project.root().to_owned(),
            session: self.record.session.as_ref().map(|session| session.id.clone()),
            may_forget: self.restore_failed && self.redial.attempt == 0,
            away,
            seat: self.seat.clone(),
            mode: self.record.agent.chosen_mode.clone(),
            chosen: self.record.agent.chosen.clone(),
            offered: (self.record.agent.modes.clone(), self.record.agent.choices.clone()),
            log: self.log.clone(),
        };
        let connection = Connection::open(self.services.launcher.clone(), opening);
        self.link = Some(Link {
            connection,
            ready: None,
            own_mode: None,
            tokens: 0,
            subagents: Subagents::new(self.threads.clone()),
            replay: Replay::default(),
            volume: Volume::default(),
            account: None,
            unmet: Vec::new(),
            unanswered: VecDeque::new(),
            last_used: 0,
            prompted: false,
            last_turn_end: None,
            ran_commands: false,
            unwell: false,
        });
        self.trouble = None;
    }

    pub(crate) fn ready(&self) -> Option<&Ready> {
        self.link.as_ref()?.ready.as_ref()
    }

    pub(crate) fn agent_name(&self) -> String {
        self.ready().map(|ready| ready.agent_name.clone()).unwrap_or_default()
    }

    /// The seconds that time limits are counted in.
    pub(crate) fn now(&self) -> u32 {
        self.link.as_ref().map_or(0, |link| link.connection.age())
    }

    /// The running agent has the stored session open.
    pub(crate) fn session_is_live(&self) -> bool {
        let stored = self.record.session.as_ref().map(|session| &session.id);
        self.ready().is_some_and(|ready| Some(&ready.session) == stored)
    }

    /// What the conversation has received. An agent that isn't running is expected to resume it.
    pub(crate) fn told(&self) -> Told {
        let session = self.record.session.as_ref();
        let session = session.filter(|_| self.ready().is_none() || self.session_is_live());
        session.map(|session| session.told.clone()).unwrap_or_default()
    }
}
