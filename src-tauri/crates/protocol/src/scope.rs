//! The groups of commands that a client can be limited to.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The right that a command needs. No scope includes another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum CommandScope {
    /// Read threads and their state, and choose which one this device shows.
    Read,
    /// Start chats, send messages, stop turns and arrange tabs.
    Chat,
    /// Decide approval cards, and change what needs approval.
    Approve,
    /// Read and change the files of projects that have been opened.
    Files,
    /// Run programs, reach any path on the host, change settings and delete threads.
    Admin,
    /// Use the client's own windows, browser and preferences.
    Window,
}

impl CommandScope {
    pub const ALL: [Self; 6] =
        [Self::Read, Self::Chat, Self::Approve, Self::Files, Self::Admin, Self::Window];

    /// The scope's name on the wire.
    pub fn name(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Chat => "chat",
            Self::Approve => "approve",
            Self::Files => "files",
            Self::Admin => "admin",
            Self::Window => "window",
        }
    }
}
