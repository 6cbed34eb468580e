//! The ids of threads, of the clients that show them, and of the agents that Sightline knows.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Sightline's id for a thread, which never changes. The agent's own id is in `AgentSession`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct ThreadId(pub String);

impl ThreadId {
    pub fn random() -> Self {
        Self(uuid::Uuid::new_v4().to_string())
    }

    /// Reads an id that the user gave on the command line.
    pub fn from_typed(id: &str) -> Self {
        Self(id.trim().to_lowercase())
    }
}

/// Names one connection to the host, such as a window. It lasts as long as that connection.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct ClientId(pub u32);

/// Names the device that a client runs on. The windows of one device share its selected tabs and
/// its preferences, which outlast their connections.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct DeviceId(pub String);

impl Default for DeviceId {
    /// The desktop app that the host runs in.
    fn default() -> Self {
        Self("desktop".to_owned())
    }
}

/// The id of the built-in agent.
pub const BUILT_IN_AGENT: &str = "builtin";

/// Whether `id` names an agent that needs no command in the settings.
pub fn is_known_agent(id: &str) -> bool {
    ["claude", "codex", "gemini", "opencode", "qwen", BUILT_IN_AGENT].contains(&id)
}
