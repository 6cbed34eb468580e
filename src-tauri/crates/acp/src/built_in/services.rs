//! What the host provides to the built-in agent: settings, keys, files and processes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use sightline_agent::{AgentHost, AgentSetup, BuiltInAgentError, FileContents, SearchMatch};
use sightline_exec::Environment;
use sightline_locale as locale;
use sightline_mcp::Gateway;
use sightline_model::{Error, ThreadId};
use sightline_processes::{ChatProcesses, Processes};
use sightline_settings::{Model, Settings};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use crate::built_in::disk::FileQuery;
use crate::built_in::files::AgentFiles;
use crate::built_in::state::BuiltInState;
use crate::built_in::{disk, keys};
use crate::config::AgentConfig;

pub(crate) struct BuiltInServices {
    config: AgentConfig,
    environment: Environment,
    files: AgentFiles,
    state: Arc<BuiltInState>,
    gateway: Arc<Gateway>,
    processes: Arc<Processes>,
    thread: ThreadId,
}

impl BuiltInServices {
    pub fn new(
        config: AgentConfig,
        environment: Environment,
        files: AgentFiles,
        state: Arc<BuiltInState>,
        gateway: Arc<Gateway>,
        processes: Arc<Processes>,
        thread: ThreadId,
    ) -> Self {
        Self { config, environment, files, state, gateway, processes, thread }
    }
}

/// The errors of the file operations are text, because the model reads them.
impl AgentHost for BuiltInServices {
    fn setup(&self) -> AgentSetup {
        let Settings { models, limits, .. } = Settings::load(&self.config.data.settings());
        // A model's variable holds a key whatever it is called, and a command can print it.
        let variables = models.iter().filter_map(|model| model.key_variable.as_deref());
        for key in variables.filter_map(|name| keys::read_variable(name, &self.environment)) {
            sightline_mask::register_secret(&key);
        }
        AgentSetup { models, limits }
    }

    fn key(&self, model: &Model) -> Result<Option<String>, BuiltInAgentError> {
        keys::find(model, &self.config, &self.environment)
    }

    fn instructions(&self, folder: &Path) -> Vec<(PathBuf, String)> {
        disk::instructions(folder)
    }

    fn read(&self, path: &Path) -> Result<FileContents, String> {
        self.files.read(path)
    }

    fn write(&self, path: &Path, text: String, version: &str) -> Result<(), String> {
        self.files.write(path, text, version)
    }

    fn list(&self, folder: &Path) -> Result<Vec<String>, String> {
        self.files.list(folder)
    }

    fn find(
        &self,
        start: &Path,
        glob: Option<&str>,
        regex: Option<&str>,
        stop: &CancellationToken,
    ) -> Result<Vec<SearchMatch>, String> {
        self.files.find(start, FileQuery { glob, regex }, stop)
    }

    fn processes(&self) -> Option<ChatProcesses> {
        ChatProcesses::of(&self.processes, &self.thread)
    }

    fn memories(&self) -> PathBuf {
        self.config.data.memories()
    }

    fn models_changed(&self) -> watch::Receiver<()> {
        self.state.watch_models()
    }

    fn gateway(&self) -> &Gateway {
        &self.gateway
    }

    fn thread(&self) -> ThreadId {
        self.thread.clone()
    }

    fn say(&self, id: &str, args: &[(&str, &str)]) -> String {
        locale::translate(id, args)
    }

    fn describe(&self, error: BuiltInAgentError) -> String {
        Error::from(error).to_string()
    }
}
