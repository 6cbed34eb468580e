//! The app's side of the built-in agent: its files, processes and keys, and setting it up.

pub mod disk;
pub mod host;
pub mod keys;
pub mod models;
pub mod tools;

use std::collections::BTreeMap;
use std::sync::Mutex;

use sightline_agent::ServerState;
use sightline_locale::say;
use tokio::sync::watch;

/// What all of its chats share.
#[derive(Default)]
pub struct Shared {
    /// How each MCP server last stood, by name.
    servers: Mutex<BTreeMap<String, ServerState>>,
    models_changed: watch::Sender<()>,
}

pub(crate) fn name() -> String {
    say("built-in-name", &[])
}
