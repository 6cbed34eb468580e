//! The catalogue's description of what an agent needs in the sandbox.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use sightline_sandbox::AgentNeeds;

use crate::catalogue::pattern::CataloguePattern;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SandboxQuirks {
    /// What the agent always needs. A host may hold `${NAME:-default}` anywhere, and has port 443
    /// unless it is a URL. A protected path may hold a `*`.
    pub(crate) needs: AgentNeeds,
    /// The files of its state that the agent couldn't create, with what they hold at first.
    pub(crate) seeds: BTreeMap<String, String>,
    pub(crate) sources: Vec<NeedSource>,
    /// The `.env` files from which the agent takes `dotenv_keys`, and which the sandbox would mask.
    pub(crate) dotenv_files: Vec<String>,
    pub(crate) dotenv_keys: Vec<String>,
    /// The logins that the agent may use, each by its name under `[logins]`, with a pattern that
    /// finds it in the user's own `sources`, or in a line `NAME=value` of the environment.
    pub(crate) logins: BTreeMap<String, CataloguePattern>,
    /// The hosts to which the agent reports on itself. These are refused without a card.
    pub(crate) telemetry: Vec<String>,
    /// The hosts at which the agent looks for updates and plugins as it starts. These get a card
    /// only while a command may be the one that connects.
    pub(crate) background: Vec<String>,
    /// What keeps the agent's own sandbox from failing inside Sightline's: variables, and an addition
    /// to `asking_meta`, which a terminal UI gets as `terminal.asking` says.
    pub(crate) variables: BTreeMap<String, String>,
    pub(crate) meta: Option<Value>,
    /// The variables that keep a login out of the desktop's keychain, which the sandbox hides. A
    /// sign-in gets them too.
    pub(crate) login_variables: BTreeMap<String, String>,
    /// A variable that the model's commands have, and the agent's own don't.
    pub(crate) tool_marker: Option<String>,
    pub(crate) terminal_trust: Option<TerminalTrust>,
}

/// Tells a terminal UI that its folder is trusted, because it couldn't save the user's answer.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TerminalTrust {
    /// The flag that takes `key={"FOLDER"=entry}`.
    pub flag: String,
    pub key: String,
    pub entry: String,
    /// The files in which the user may have answered under `key`. That answer stands.
    pub answers: Vec<String>,
}

/// Settings that point the agent at a model or at its own MCP servers. These widen the sandbox, so the
/// user's files among them must be protected, and in a project's file each key must need trust.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct NeedSource {
    pub files: Vec<String>,
    /// The dotted paths below which each address is free, and each variable that is named is kept.
    #[serde(default)]
    pub keys: Vec<String>,
    /// The key of a table that adds to the agent's environment.
    pub environment: Option<String>,
    /// Whether the files are the user's own, so that anything in them may choose a login.
    #[serde(default)]
    pub is_users: bool,
}
