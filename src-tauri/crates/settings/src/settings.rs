//! The user's `settings.toml`. It is read afresh whenever it is needed.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use sightline_model::Error;

use crate::agents::AgentSettings;
use crate::header::HeaderTemplate;
use crate::models::Model;
use crate::reader::{self, Parsed};
use crate::sandbox::SandboxSettings;
use crate::tools::{McpServerSettings, ToolLimits};

const DEFAULT_PICKER_MAX_ENTRIES: usize = 1000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Settings {
    pub default_agent: Option<String>,
    /// The agents that the user has added or changed, by lower-case id.
    pub agents: BTreeMap<String, AgentSettings>,
    /// The user's roles, in lower case.
    pub roles: Vec<String>,
    /// The MCP servers, by name.
    pub servers: BTreeMap<String, McpServerSettings>,
    /// The models of the built-in agent. The default comes first.
    pub models: Vec<Model>,
    pub limits: ToolLimits,
    /// The user's editor, as a program and its arguments.
    pub editor: Option<Vec<String>>,
    pub picker_max_entries: usize,
    pub sandbox: SandboxSettings,
    /// What is wrong with the file, in line order. The rest of the file still applies.
    pub mistakes: Vec<Error>,
}

impl Default for Settings {
    fn default() -> Self {
        Self::from_parsed(Parsed::default())
    }
}

impl Settings {
    /// Reads the settings. A missing file gives the defaults.
    pub fn load(path: &Path) -> Self {
        let file = path.display().to_string();
        match fs::read(path) {
            Ok(bytes) => Self::from_parsed(reader::read(&file, &bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Self::default(),
            Err(error) => {
                let mistake = Error::SettingsUnreadable { file, cause: error.into() };
                let sandbox = SandboxSettings::unreadable();
                Self { mistakes: vec![mistake], sandbox, ..Self::default() }
            }
        }
    }

    /// The environment variables that hold the secrets of remote MCP servers.
    pub fn server_secret_variables(&self) -> Vec<&str> {
        let mut variables = Vec::new();
        for server in self.servers.values() {
            if let McpServerSettings::Remote(remote) = server {
                variables.extend(remote.headers.iter().flat_map(HeaderTemplate::secret_variables));
                variables.extend(remote.oauth.client_secret_variable.as_deref());
            }
        }
        variables
    }

    fn from_parsed(parsed: Parsed) -> Self {
        Self {
            default_agent: parsed.default_agent,
            agents: parsed.agents,
            roles: parsed.roles,
            servers: parsed.servers,
            models: parsed.models,
            limits: parsed.limits,
            editor: parsed.editor,
            picker_max_entries: parsed.picker_max_entries.unwrap_or(DEFAULT_PICKER_MAX_ENTRIES),
            sandbox: parsed.sandbox,
            mistakes: parsed.mistakes,
        }
    }
}
