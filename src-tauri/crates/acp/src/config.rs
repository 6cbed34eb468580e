//! What the agents need from the machine, so that tests can give them their own.

use std::path::PathBuf;
use std::sync::Arc;

use sightline_files::DataFolder;
use sightline_model::{Error, Result};
use sightline_settings::Settings;
use sightline_support::{Keychain, blocking};

use crate::built_in::local_server::LocalServer;

#[derive(Clone)]
pub struct AgentConfig {
    pub data: DataFolder,
    pub keychain: Option<Arc<dyn Keychain>>,
    /// The places where set-up looks for local models.
    pub local_servers: Vec<LocalServer>,
}

impl AgentConfig {
    pub(crate) async fn load_settings(&self) -> Settings {
        let file = self.data.settings();
        blocking(move || Settings::load(&file)).await
    }

    /// Returns an empty folder, in which a process can start without running any project's hooks.
    pub(crate) async fn empty_folder(&self) -> Result<PathBuf> {
        let folder = self.data.agents().join("empty");
        blocking(move || {
            std::fs::create_dir_all(&folder).map_err(Error::file_failed("create", &folder))?;
            Ok(folder)
        })
        .await
    }
}
