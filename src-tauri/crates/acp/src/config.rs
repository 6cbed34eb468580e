//! What the agents need from the machine, so that tests can give them their own.

use std::path::PathBuf;
use std::sync::Arc;

use sightline_files::DataFolder;

use crate::built_in::keys::Keychain;
use crate::built_in::models::LocalServer;

#[derive(Clone)]
pub struct AgentConfig {
    pub data: DataFolder,
    pub home: PathBuf,
    pub supervisor: PathBuf,
    pub keychain: Option<Arc<dyn Keychain>>,
    /// The places where set-up looks for local models.
    pub local_servers: Vec<LocalServer>,
}
