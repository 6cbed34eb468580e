//! What clients are told of a thread's sandbox, and what they answer.

use std::sync::atomic::{AtomicU32, Ordering};

use serde::{Deserialize, Serialize};
use sightline_guard::Allowance;
use sightline_locale::Phrase;
use sightline_model::{ErrorInfo, GrantKind};
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct SandboxState {
    pub status: SandboxStatus,
    /// The project's switch, as it stands.
    pub enabled: bool,
    /// The project's file keeps the sandbox on.
    pub required: bool,
    /// The switch or a path has changed since the running agent started.
    pub outdated: bool,
    pub allowed: Vec<Allowance>,
    /// The network cards, oldest first.
    pub requests: Vec<NetworkRequest>,
    /// The latest comes first.
    pub blocked: Vec<BlockedItem>,
    pub notices: Vec<Phrase>,
}

/// How the agent that runs, or ran last, was started.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum SandboxStatus {
    Unknown,
    On,
    Off { reason: ErrorInfo },
}

/// A connection that waits for the user, or a command of a terminal UI that waits at the way out.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct NetworkRequest {
    pub id: u32,
    /// The host with its port, or the command line.
    pub target: String,
    pub production: bool,
    pub command: Option<CommandRisk>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct CommandRisk {
    pub dangerous: bool,
    pub can_remember: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct BlockedItem {
    pub id: u32,
    pub kind: GrantKind,
    pub target: String,
    /// What allowing the item would open, or `None` if only the way out helps.
    pub offer: Option<String>,
    pub reason: Option<Phrase>,
    /// The id of the tool call that was blocked.
    pub call: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum SandboxAnswer {
    /// Refuses a host until the user's next message, or dismisses a blocked item.
    Deny,
    /// Allows a host until the running tool call ends.
    Once,
    Chat,
    Project,
}

/// An id for a request or a blocked item, which rises across all threads.
pub(super) fn next_id() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
