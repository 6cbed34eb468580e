//! The contents of `catalogue.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use sightline_sandbox::AgentNeeds;

use crate::catalogue::pattern::CataloguePattern;
use crate::catalogue::project_files::ProjectFiles;
use crate::catalogue::quirks::Quirks;

pub(crate) static CATALOGUE: LazyLock<AgentCatalogue> =
    LazyLock::new(|| toml::from_str(include_str!("catalogue.toml")).expect("a valid catalogue"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AgentCatalogue {
    pub errors: ErrorPatterns,
    /// What an agent needs in the sandbox if it logs in through another provider.
    pub logins: BTreeMap<String, AgentNeeds>,
    pub agents: Vec<KnownAgent>,
}

/// How agents word the errors that ACP has no code for.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ErrorPatterns {
    /// A usage limit or a rate limit.
    pub limit: CataloguePattern,
    pub signed_out: CataloguePattern,
    pub offline: CataloguePattern,
    /// A pattern whose one group captures the time at which a limit ends.
    pub reset: CataloguePattern,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct KnownAgent {
    pub id: String,
    pub name: String,
    pub command: String,
    #[serde(default)]
    pub args: Vec<String>,
    #[serde(default)]
    pub env: BTreeMap<String, String>,
    pub package: NpmPackage,
    pub terminal: TerminalUi,
    pub quirks: Quirks,
    /// The files in a project's folder that the agent acts on as it starts.
    pub project: Vec<ProjectFiles>,
}

/// The npm package that has an agent's command.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NpmPackage {
    pub name: String,
    /// The version that the conformance suite runs, which is the one installed first.
    pub tested: String,
    /// The agent's own command, where the package is only an adapter.
    pub cli: Option<String>,
    /// The package doesn't work without its install script.
    #[serde(default)]
    pub runs_scripts: bool,
}

/// How to start an agent's own terminal UI.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TerminalUi {
    /// The arguments with which the agent's command starts the UI.
    pub args: Vec<String>,
    /// The argument that goes before a session's id, to go on with that session.
    pub resume: String,
    /// The UI lets Sightline choose a new session's id, with `--session-id`.
    pub takes_id: bool,
    /// The arguments that make the UI ask for permission. `meta:POINTER` stands for a file with that
    /// part of `asking_meta`.
    pub asking: Vec<String>,
}

#[cfg(test)]
mod tests {
    use sightline_model::is_known_agent;

    use super::*;

    #[test]
    fn the_model_crate_knows_every_agent_of_the_catalogue() {
        assert!(!CATALOGUE.agents.is_empty());
        for agent in &CATALOGUE.agents {
            assert!(is_known_agent(&agent.id), "add {} to `is_known_agent`", agent.id);
        }
    }

    #[test]
    fn every_login_that_an_agent_names_is_described() {
        for name in CATALOGUE.agents.iter().flat_map(|agent| agent.quirks.sandbox.logins.keys()) {
            assert!(CATALOGUE.logins.contains_key(name), "{name}");
        }
    }
}
