//! Everything that is known of one thread's sandbox, behind the keeper's lock.

use std::sync::Arc;

use sightline_acp::Confinement;
use sightline_guard::{Allowance, AllowanceSource};
use sightline_locale::Phrase;
use sightline_model::{Error, GrantKind, Result};
use sightline_settings::{Endpoint, HostPattern, SandboxSettings};
use tokio::sync::watch;

use crate::sandbox::blocked::BlockedList;
use crate::sandbox::commands::WaitingCommands;
use crate::sandbox::connections::Connections;
use crate::sandbox::own_files::OwnSecretFiles;
use crate::sandbox::policy::{SandboxChange, SandboxPolicy, is_enabled};
use crate::sandbox::types::{NetworkRequest, SandboxState, SandboxStatus};

#[derive(Default)]
pub(super) struct SandboxRecord {
    pub policy: Option<SandboxPolicy>,
    /// The settings that the latest agent was to start with, and how it did start.
    pub ordered: SandboxSettings,
    pub start: Option<Result<Arc<Confinement>>>,
    /// How many actors there are to show a card. One that recovers from a panic overlaps the next.
    pub actors: usize,
    /// Whether a command may be running, so that a connection needn't be the agent's own.
    pub runs_commands: bool,
    pub connections: Connections,
    pub commands: WaitingCommands,
    pub blocked: BlockedList,
    pub own_files: OwnSecretFiles,
    pub notices: Vec<Phrase>,
    /// The reasons that an outside agent has yet to be told.
    pub notes: Vec<String>,
}

pub(super) enum ConnectionDecision {
    Settled(bool),
    Asked(watch::Receiver<bool>),
}

impl SandboxRecord {
    pub fn confinement(&self) -> Option<&Arc<Confinement>> {
        self.start.as_ref()?.as_ref().ok()
    }

    /// Takes new rules, and applies at once whatever needs no new start of the agent.
    pub fn set_policy(&mut self, policy: SandboxPolicy) {
        self.connections.release(|endpoint| policy.allows(endpoint));
        let settings = &policy.rules().settings;
        if let Some(confinement) = self.confinement().filter(|_| !settings.has_mistakes) {
            confinement.sandbox.get().set_settings(settings.clone());
            if confinement.is_built_in {
                self.ordered = settings.clone();
            }
        }
        self.policy = Some(policy);
    }

    pub fn change(&self) -> Option<SandboxChange> {
        match self.start.as_ref()? {
            Err(Error::SandboxNotForAgent { .. }) => None,
            start => self.policy.as_ref()?.change_since(&self.ordered, start.is_ok()),
        }
    }

    pub fn decide(&mut self, endpoint: &Endpoint) -> ConnectionDecision {
        if self.policy.as_ref().is_some_and(|policy| policy.allows(endpoint)) {
            return ConnectionDecision::Settled(true);
        }
        let earlier = self.connections.earlier_answer(endpoint);
        if let Some(is_allowed) = earlier.or(self.is_unwanted(endpoint).then_some(false)) {
            return ConnectionDecision::Settled(is_allowed);
        }
        if self.actors > 0
            && let Some(answer) = self.connections.ask(endpoint)
        {
            return ConnectionDecision::Asked(answer);
        }
        self.blocked.add_host(endpoint);
        ConnectionDecision::Settled(false)
    }

    /// Whether the connection is one that the agent makes for itself, and does without.
    fn is_unwanted(&self, endpoint: &Endpoint) -> bool {
        let has = |hosts: &[HostPattern]| hosts.iter().any(|host| host.matches(endpoint));
        self.confinement().is_some_and(|agent| {
            has(&agent.telemetry_hosts) || !self.runs_commands && has(&agent.background_hosts)
        })
    }

    /// Refuses the waiting connections, all or only those that have given up, and lists them.
    pub fn withdraw_requests(&mut self, only_abandoned: bool) {
        self.commands.withdraw(only_abandoned);
        for endpoint in self.connections.withdraw(only_abandoned) {
            self.blocked.add_host(&endpoint);
        }
    }

    pub fn is_production(&self, target: &str) -> bool {
        self.policy.as_ref().is_some_and(|policy| policy.is_production(target))
    }

    pub fn requests(&self) -> Vec<NetworkRequest> {
        let describe = |(id, endpoint): (u32, &Endpoint)| {
            let target = endpoint.to_string();
            NetworkRequest { id, production: self.is_production(&target), target, command: None }
        };
        let connections = self.connections.waiting().map(describe);
        let mut requests: Vec<_> = connections.chain(self.commands.requests()).collect();
        requests.sort_by_key(|request| request.id);
        requests
    }

    pub fn state(&self, agent_runs: bool) -> SandboxState {
        let rules = self.policy.as_ref().map(|policy| policy.rules().clone()).unwrap_or_default();
        let own_hosts = self.confinement().into_iter().flat_map(|agent| &agent.own_hosts);
        let own = own_hosts.map(|host| Allowance {
            kind: GrantKind::Host,
            target: host.to_string(),
            source: AllowanceSource::Agent,
            grant: None,
        });
        SandboxState {
            status: match &self.start {
                None => SandboxStatus::Unknown,
                Some(Ok(_)) => SandboxStatus::On,
                Some(Err(reason)) => SandboxStatus::Off { reason: reason.clone().into() },
            },
            enabled: is_enabled(&rules.settings),
            required: rules.is_required,
            outdated: agent_runs && self.change().is_some(),
            allowed: rules.allowed.into_iter().chain(own).collect(),
            requests: self.requests(),
            blocked: self.blocked.items().to_vec(),
            notices: self.notices.clone(),
        }
    }
}
