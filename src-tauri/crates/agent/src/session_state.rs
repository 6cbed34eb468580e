//! The part of a session that its turns and its tools use.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use sightline_mcp::ThreadServers;
use sightline_support::{blocking, locked};

use crate::host::{AgentHost, AgentSetup};
use crate::tools::SeenFiles;

/// What a turn and its tools work with. The choices can change while a turn runs.
pub(crate) struct SessionState {
    /// The working folder.
    pub folder: PathBuf,
    pub host: Arc<dyn AgentHost>,
    pub servers: ThreadServers,
    pub seen: SeenFiles,
    pub chosen: Mutex<SessionChoices>,
}

/// What the user has chosen for a session.
#[derive(Clone, Default)]
pub(crate) struct SessionChoices {
    /// The model's id, or `None` for the default model.
    pub model: Option<String>,
    /// The reasoning effort, or `None` for the model's own default.
    pub effort: Option<&'static str>,
    pub read_only: bool,
}

impl SessionState {
    /// Reads the current settings.
    pub async fn setup(&self) -> AgentSetup {
        let host = self.host.clone();
        blocking(move || host.setup()).await
    }

    pub fn is_read_only(&self) -> bool {
        locked(&self.chosen).read_only
    }

    pub fn effort(&self) -> Option<&'static str> {
        locked(&self.chosen).effort
    }
}
