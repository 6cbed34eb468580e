//! The settings of one agent.

use std::collections::BTreeMap;

/// An entry under `[agents]`. For a known agent, each field that is set overrides the catalogue.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct AgentSettings {
    pub name: Option<String>,
    pub command: Option<String>,
    pub args: Option<Vec<String>>,
    pub env: BTreeMap<String, String>,
    pub terminal: Option<Vec<String>>,
    pub terminal_resume: Option<Vec<String>>,
    /// Whether the agent runs in the sandbox. Only a known agent does if this is not set.
    pub sandbox: Option<bool>,
}
