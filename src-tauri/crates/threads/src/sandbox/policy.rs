//! The rules for a thread's sandbox as they were last read, and what follows from them.

use std::net::IpAddr;

use sightline_guard::{Rules, SandboxRules};
use sightline_model::{Grant, GrantKind, ProjectId};
use sightline_risk::{Policy, Tier};
use sightline_settings::{Endpoint, SandboxSettings};
use sightline_support::now;

use crate::data::Header;

pub(super) struct SandboxPolicy {
    project: ProjectId,
    rules: SandboxRules,
    policy: Policy,
    production: bool,
    grants: Vec<Grant>,
}

/// How the sandbox that the rules call for differs from the running agent's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SandboxChange {
    Widened,
    Tightened,
}

impl SandboxPolicy {
    pub fn new(rules: &Rules, header: &Header) -> Self {
        let production = rules.environment_of(&header.subject).1 == Tier::Prod;
        Self {
            project: header.project.id,
            rules: rules.sandbox(production),
            policy: rules.policy.clone(),
            production,
            grants: rules.grants.clone(),
        }
    }

    pub fn project(&self) -> ProjectId {
        self.project
    }

    pub fn rules(&self) -> &SandboxRules {
        &self.rules
    }

    pub fn set_grants(&mut self, grants: Vec<Grant>) {
        self.grants = grants;
    }

    /// Whether the chat is in production, or `target` is one of a production environment's.
    pub fn is_production(&self, target: &str) -> bool {
        self.production || self.policy.environment_targeted_by(target, Tier::Prod).is_some()
    }

    pub fn allows(&self, endpoint: &Endpoint) -> bool {
        // A wildcard must not reach a cloud's metadata service.
        let is_address = endpoint.host().trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
        let mut listed = self.rules.project_hosts.iter().chain(&self.rules.settings.hosts);
        let target = endpoint.to_string();
        let is_granted = |grant: &Grant| {
            grant.kind == GrantKind::Host
                && grant.pattern == target
                && grant.expires.map_or_else(|| !self.is_production(&target), |end| end > now())
        };
        listed.any(|host| host.matches(endpoint) && (host.is_exact() || !is_address))
            || self.grants.iter().any(is_granted)
    }

    /// Compares the rules with the settings that an agent was started with.
    pub fn change_since(&self, started: &SandboxSettings, is_on: bool) -> Option<SandboxChange> {
        let current = &self.rules.settings;
        let is_tighter = started.hosts.iter().any(|host| !current.hosts.contains(host))
            || started.writable.iter().any(|path| !current.writable.contains(path))
            || started.visible.iter().any(|item| !current.visible.contains(item))
            || current.hidden.iter().any(|item| !started.hidden.contains(item));
        let is_wider = current.writable != started.writable
            || current.visible != started.visible
            || current.hidden != started.hidden;
        match (is_on, is_enabled(current)) {
            // A file that is being edited says nothing yet.
            _ if current.has_mistakes => None,
            (false, true) if !is_enabled(started) => Some(SandboxChange::Tightened),
            (false, _) => None,
            (true, true) if is_tighter => Some(SandboxChange::Tightened),
            (true, enabled) => (is_wider || !enabled).then_some(SandboxChange::Widened),
        }
    }
}

pub(super) fn is_enabled(settings: &SandboxSettings) -> bool {
    settings.enabled.unwrap_or(cfg!(target_os = "linux"))
}
