//! The full description of an agent: its entry in the catalogue, with the user's settings applied.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use sightline_locale::translate;
use sightline_model::{BUILT_IN_AGENT, is_known_agent};
use sightline_settings::Settings;

use crate::catalogue::known::{CATALOGUE, KnownAgent, NpmPackage};
use crate::catalogue::quirks::Quirks;

/// The quirks of an agent that isn't known: the usual names of a mode that asks, and nothing else.
static DEFAULT_QUIRKS: LazyLock<Quirks> = LazyLock::new(|| Quirks {
    asking_modes: ["ask", "default", "read-only", "plan"].map(String::from).into(),
    ..Quirks::default()
});

static BUILT_IN_QUIRKS: LazyLock<Quirks> = LazyLock::new(|| Quirks {
    asking_modes: DEFAULT_QUIRKS.asking_modes.clone(),
    drops_binary: true,
    retry_reason_pointer: Some("/sightline/waiting".to_owned()),
    ..Quirks::default()
});

#[derive(Debug, Clone)]
pub struct AgentDefinition {
    pub id: String,
    pub name: String,
    /// The command that speaks ACP, which is empty for the built-in agent.
    pub command: String,
    pub args: Vec<String>,
    pub env: BTreeMap<String, String>,
    pub quirks: &'static Quirks,
    /// The package that Sightline can install, or `None` where the user names the command.
    pub package: Option<&'static NpmPackage>,
    /// The command line that starts the agent's terminal UI. `{id}` stands for a session's id.
    pub terminal: Option<Vec<String>>,
    /// The command line that resumes the session `{id}` in the agent's terminal UI.
    pub terminal_resume: Option<Vec<String>>,
    /// The arguments that make the terminal UI ask for permission. They aren't known for a command
    /// line of the user's.
    pub terminal_asking: Option<&'static [String]>,
    /// Whether the agent runs in the sandbox, where there is one.
    pub takes_sandbox: bool,
}

impl AgentDefinition {
    /// Whether the agent runs inside the host.
    pub fn is_built_in(&self) -> bool {
        self.command.is_empty()
    }

    /// Describes an agent that has no entry in the catalogue.
    fn blank(id: &str, name: String) -> Self {
        Self {
            id: id.to_owned(),
            name,
            command: String::new(),
            args: Vec::new(),
            env: BTreeMap::new(),
            quirks: quirks_of(id),
            package: None,
            terminal: None,
            terminal_resume: None,
            terminal_asking: None,
            takes_sandbox: id == BUILT_IN_AGENT,
        }
    }

    fn from_catalogue(known: &'static KnownAgent, settings: &Settings) -> Self {
        let overrides = settings.agents.get(&known.id);
        let users_command = overrides.and_then(|overrides| overrides.command.as_ref());
        // With arguments of the user's own, the command may be a wrapper such as npx.
        let may_be_wrapper =
            users_command.is_some() && overrides.is_some_and(|overrides| overrides.args.is_some());
        let terminal_command = |session_args: &[&str]| {
            let mut words = vec![users_command.unwrap_or(&known.command).clone()];
            words.extend_from_slice(&known.terminal.args);
            words.extend(session_args.iter().map(|arg| (*arg).to_owned()));
            if may_be_wrapper { None } else { Some(words) }
        };
        let new_session: &[_] =
            if known.terminal.takes_id { &["--session-id", "{id}"] } else { &[] };
        Self {
            id: known.id.clone(),
            name: known.name.clone(),
            command: known.command.clone(),
            args: known.args.clone(),
            env: known.env.clone(),
            quirks: &known.quirks,
            package: Some(&known.package),
            terminal: terminal_command(new_session),
            terminal_resume: terminal_command(&[&known.terminal.resume, "{id}"]),
            terminal_asking: Some(known.terminal.asking.as_slice()),
            takes_sandbox: true,
        }
    }

    fn with_overrides(mut self, settings: &Settings) -> Self {
        let Some(overrides) = settings.agents.get(&self.id).cloned() else {
            return self;
        };
        self.env.extend(overrides.env);
        if overrides.terminal.is_some() || overrides.terminal_resume.is_some() {
            self.terminal_asking = None;
        }
        if overrides.command.is_some() {
            self.package = None;
        }
        Self {
            name: overrides.name.unwrap_or(self.name),
            command: overrides.command.unwrap_or(self.command),
            args: overrides.args.unwrap_or(self.args),
            terminal: overrides.terminal.or(self.terminal),
            terminal_resume: overrides.terminal_resume.or(self.terminal_resume),
            takes_sandbox: overrides.sandbox.unwrap_or(self.takes_sandbox),
            ..self
        }
    }
}

pub fn quirks_of(id: &str) -> &'static Quirks {
    if id == BUILT_IN_AGENT {
        return &BUILT_IN_QUIRKS;
    }
    let known = CATALOGUE.agents.iter().find(|known| known.id == id);
    known.map_or(&DEFAULT_QUIRKS, |known| &known.quirks)
}

/// Lists the user's own agents, then the known ones, then the built-in one.
pub(crate) fn all_agents(settings: &Settings) -> Vec<AgentDefinition> {
    let users_ids = settings.agents.keys().filter(|id| !is_known_agent(id));
    let users = users_ids.map(|id| AgentDefinition::blank(id, id.clone()));
    let known = CATALOGUE.agents.iter().map(|it| AgentDefinition::from_catalogue(it, settings));
    let built_in = AgentDefinition::blank(BUILT_IN_AGENT, translate("built-in-name", &[]));
    users.chain(known).chain([built_in]).map(|agent| agent.with_overrides(settings)).collect()
}
