//! The app's side of the built-in agent: its files, processes and keys, and setting it up.

mod disk;
mod host;
mod keys;
mod models;
mod tools;

use std::collections::BTreeMap;
use std::sync::Mutex;

pub(super) use host::AppHost;
pub use keys::Keychain;
pub use models::{LocalModels, LocalServer, ModelDraft, Models};
use sightline_agent::{Failure, ServerState};
use tokio::sync::watch;
pub use tools::{ChatTools, ServerStatus};

use crate::Error;
use crate::locale::say;

pub(crate) const ID: &str = "builtin";

/// What all of its chats share.
#[derive(Default)]
pub(crate) struct Shared {
    /// How each MCP server last stood, by name.
    servers: Mutex<BTreeMap<String, ServerState>>,
    models_changed: watch::Sender<()>,
}

pub(super) fn name() -> String {
    say("built-in-name", &[])
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::NoModel => Self::ModelNone,
            Failure::NoKey { model } => Self::ModelKeyMissing { model },
            Failure::VariableUnset { model, variable } => Self::ModelKeyUnset { model, variable },
            Failure::Keychain { cause } => Self::KeychainFailed { cause },
            Failure::WrongKey { cause } => Self::ModelKeyWrong { cause },
            Failure::UnknownModel { model, cause } => Self::ModelUnknown { model, cause },
            Failure::Limited { seconds: None, cause } => {
                Self::AgentLimited { agent: name(), cause }
            }
            Failure::Limited { seconds: Some(seconds), cause } => {
                let (unit, count) = match seconds {
                    ..120 => ("seconds", seconds),
                    120..7200 => ("minutes", seconds.div_ceil(60)),
                    _ => ("hours", seconds.div_ceil(3600)),
                };
                let reset = say("built-in-reset", &[("unit", unit), ("count", &count.to_string())]);
                Self::AgentLimitedUntil { agent: name(), reset, cause }
            }
            Failure::Offline { cause } => Self::ModelUnreachable { cause },
            Failure::Unavailable { cause } => Self::ModelUnavailable { cause },
            Failure::Cut { cause } => Self::ModelCutOff { cause },
            Failure::TooLong { cause } => Self::ModelOverflow { cause },
            Failure::Rejected { cause } => Self::ModelRejected { cause },
            Failure::Memory { cause } => Self::AgentRefused { agent: name(), cause },
        }
    }
}
