//! Why a turn can't go on. It crosses ACP as an error's data, and the app words it.

use serde::{Deserialize, Serialize};
use serde_json::json;
use sightline_locale::say;
use sightline_model::Error;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "failure", rename_all = "kebab-case")]
pub enum Failure {
    NoModel,
    NoKey {
        model: String,
    },
    VariableUnset {
        model: String,
        variable: String,
    },
    Keychain {
        cause: String,
    },
    WrongKey {
        cause: String,
    },
    UnknownModel {
        model: String,
        cause: String,
    },
    /// `seconds` is when the provider says that it ends.
    Limited {
        seconds: Option<u64>,
        cause: String,
    },
    Offline {
        cause: String,
    },
    /// A fault on the provider's side.
    Unavailable {
        cause: String,
    },
    Cut {
        cause: String,
    },
    TooLong {
        cause: String,
    },
    Rejected {
        cause: String,
    },
    Memory {
        cause: String,
    },
}

impl Failure {
    /// The provider's own words, for one that may pass.
    pub(crate) fn cause(&self) -> &str {
        match self {
            Self::Limited { cause, .. }
            | Self::Offline { cause }
            | Self::Unavailable { cause }
            | Self::Cut { cause } => cause,
            _ => "",
        }
    }
}

impl From<Failure> for agent_client_protocol::Error {
    fn from(failure: Failure) -> Self {
        Self::internal_error().data(json!({ "sightline": failure }))
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::NoModel => Self::ModelNone,
            Failure::NoKey { model } => Self::ModelKeyMissing { model },
            Failure::VariableUnset { model, variable } => Self::ModelKeyUnset { model, variable },
            Failure::Keychain { cause } => Self::KeychainFailed { cause: cause.into() },
            Failure::WrongKey { cause } => Self::ModelKeyWrong { cause: cause.into() },
            Failure::UnknownModel { model, cause } => {
                Self::ModelUnknown { model, cause: cause.into() }
            }
            Failure::Limited { seconds: None, cause } => {
                Self::AgentLimited { agent: say("built-in-name", &[]), cause: cause.into() }
            }
            Failure::Limited { seconds: Some(seconds), cause } => {
                let (unit, count) = match seconds {
                    ..120 => ("seconds", seconds),
                    120..7200 => ("minutes", seconds.div_ceil(60)),
                    _ => ("hours", seconds.div_ceil(3600)),
                };
                let reset = say("built-in-reset", &[("unit", unit), ("count", &count.to_string())]);
                Self::AgentLimitedUntil {
                    agent: say("built-in-name", &[]),
                    reset,
                    cause: cause.into(),
                }
            }
            Failure::Offline { cause } => Self::ModelUnreachable { cause: cause.into() },
            Failure::Unavailable { cause } => Self::ModelUnavailable { cause: cause.into() },
            Failure::Cut { cause } => Self::ModelCutOff { cause: cause.into() },
            Failure::TooLong { cause } => Self::ModelOverflow { cause: cause.into() },
            Failure::Rejected { cause } => Self::ModelRejected { cause: cause.into() },
            Failure::Memory { cause } => {
                Self::AgentRefused { agent: say("built-in-name", &[]), cause: cause.into() }
            }
        }
    }
}
