//! What the host takes from the machine that it runs on.

use std::path::PathBuf;
use std::sync::Arc;

use sightline_acp::{AgentConfig, Launcher, LocalServer};
use sightline_exec::{Environment, Spawner};
use sightline_files::{DataFolder, WatcherFactory, system_watcher};
use sightline_locale::Phrase;
use sightline_model::Result;
use sightline_sandbox::Sandboxes;
use sightline_support::Keychain;

#[derive(Clone)]
pub struct Config {
    pub data: DataFolder,
    pub home: PathBuf,
    /// The environment in which the login shell, named by its `SHELL`, is started.
    pub environment: Environment,
    /// A program that calls `run_if_asked` of the supervisor, the shim, the sandbox and the processes.
    pub supervisor: PathBuf,
    pub new_watcher: WatcherFactory,
    /// The places where set-up looks for local models.
    pub local_servers: Vec<LocalServer>,
}

impl Config {
    pub fn of_this_process(data: DataFolder) -> Result<Self> {
        Ok(Self {
            home: std::env::home_dir()
                .ok_or_else(|| data.unusable(Phrase::new("cause-no-home")))?,
            environment: Environment::inherited(),
            supervisor: std::env::current_exe().map_err(|error| data.unusable(error))?,
            new_watcher: system_watcher,
            local_servers: LocalServer::defaults(),
            data,
        })
    }

    pub(crate) fn spawner(&self) -> Arc<Spawner> {
        Arc::new(Spawner::new(self.home.clone(), self.environment.clone(), self.supervisor.clone()))
    }

    pub(crate) fn sandboxes(&self) -> Sandboxes {
        sightline_acp::new_sandboxes(&self.spawner(), &self.data)
    }

    pub(crate) fn launcher(&self, keychain: Option<Arc<dyn Keychain>>) -> Launcher {
        let Self { data, local_servers, .. } = self.clone();
        let config = AgentConfig { data, keychain, local_servers };
        Launcher::new(config, self.spawner())
    }
}
