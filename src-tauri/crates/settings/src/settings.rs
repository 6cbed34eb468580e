//! The user's `settings.toml`. It is read afresh whenever it is needed.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use sightline_model::Error;

use crate::models::Model;
use crate::reader;
use crate::tools::{Limits, Server};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Settings {
    pub default_agent: Option<String>,
    /// By lower-case id.
    pub agents: BTreeMap<String, AgentSettings>,
    /// In lower case.
    pub roles: Vec<String>,
    /// MCP servers, by name.
    pub servers: BTreeMap<String, Server>,
    /// For the built-in agent. The default comes first.
    pub models: Vec<Model>,
    pub limits: Limits,
    /// A program and its arguments.
    pub editor: Option<Vec<String>>,
    pub picker_max_entries: usize,
    /// What is wrong with the file, in line order. The rest of it applies.
    pub mistakes: Vec<Error>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct AgentSettings {
    pub name: Option<String>,
    pub command: Option<String>,
    pub args: Option<Vec<String>>,
    pub env: BTreeMap<String, String>,
    pub terminal: Option<Vec<String>>,
    pub terminal_resume: Option<Vec<String>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            default_agent: None,
            agents: BTreeMap::new(),
            roles: Vec::new(),
            servers: BTreeMap::new(),
            models: Vec::new(),
            limits: Limits::default(),
            editor: None,
            picker_max_entries: 1000,
            mistakes: Vec::new(),
        }
    }
}

impl Settings {
    /// A missing file means the defaults.
    pub fn load(path: &Path) -> Self {
        let file = path.display().to_string();
        match fs::read(path) {
            Ok(bytes) => reader::read(&file, &bytes),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Self::default(),
            Err(error) => Self::refused(Error::SettingsUnreadable { file, cause: error.into() }),
        }
    }

    pub(crate) fn refused(mistake: Error) -> Self {
        Self { mistakes: vec![mistake], ..Self::default() }
    }
}
