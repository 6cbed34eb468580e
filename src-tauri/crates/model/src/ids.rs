//! The ids of threads and processes, of the clients that show them, and of the known agents.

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

/// Sightline's id for a background process. It is short, because models copy it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct ProcessId(pub String);

impl ProcessId {
    /// Eight hex digits. The first is a letter, so that no model takes the id for a number.
    pub fn random() -> Self {
        let bits = uuid::Uuid::new_v4().as_fields().0;
        Self(format!("{:08x}", bits | 0xc000_0000))
    }

    /// Reads an id that a model gave.
    pub fn from_typed(id: &str) -> Self {
        Self(id.trim().to_lowercase())
    }
}

impl std::fmt::Display for ProcessId {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.0)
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
