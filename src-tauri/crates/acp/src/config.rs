//! What the agents need from the machine, so that tests can give them their own.

use std::path::PathBuf;
use std::sync::Arc;

use sightline_files::DataFolder;
use sightline_model::Result;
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
        let data = self.data.clone();
        blocking(move || data.create_empty_folder()).await
    }
}
