//! The catalogue's description of where an agent keeps the user's rules, and in which syntax.

use std::collections::BTreeMap;

use serde::Deserialize;

/// The files of an agent's own rules, each named by a pattern as `SettingsLocations` reads it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RuleFiles {
    pub(crate) syntax: RuleSyntax,
    pub(crate) files: Vec<String>,
    /// Other files of settings that can add rules.
    #[serde(default)]
    pub(crate) settings: Vec<String>,
    /// The files of rules that the agent's extensions bring.
    #[serde(default)]
    pub(crate) extensions: Vec<String>,
    /// The event whose hooks can tell the agent to ask.
    pub(crate) hooks: Option<String>,
    /// The names that the rules use for the tools that do each kind of thing.
    pub tools: BTreeMap<ToolAction, Vec<String>>,
}

/// A way to write rules. Each has a file of the same name in `own_rules`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum RuleSyntax {
    Lists,
    Tables,
    Policies,
    Prefixes,
}

/// A kind of thing that a tool does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ToolAction {
    Command,
    Edit,
    Read,
    Search,
    Fetch,
    WebSearch,
    Other,
}
