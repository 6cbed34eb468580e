//! The errors that end a turn of the built-in agent.

use serde::{Deserialize, Serialize};
use sightline_locale::translate;
use sightline_model::Error;

/// Why a turn can't go on. It crosses ACP as an error's data, and the app words it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "failure", rename_all = "kebab-case")]
pub enum BuiltInAgentError {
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
    /// The provider's rate limit was reached, or the account's credit is used up.
    Limited {
        /// How long the limit lasts, if the provider says.
        seconds: Option<u64>,
        cause: String,
    },
    Offline {
        cause: String,
    },
    /// The provider had an error of its own.
    Unavailable {
        cause: String,
    },
    /// The reply was cut off.
    Cut {
        cause: String,
    },
    /// The request doesn't fit the model's window.
    TooLong {
        cause: String,
    },
    Rejected {
        cause: String,
    },
    /// The session's file can't be read or written.
    Memory {
        cause: String,
    },
}

impl BuiltInAgentError {
    /// Returns the provider's own words if the error may be transient, and else an empty text.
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

impl From<BuiltInAgentError> for Error {
    fn from(error: BuiltInAgentError) -> Self {
        match error {
            BuiltInAgentError::NoModel => Self::ModelNone,
            BuiltInAgentError::NoKey { model } => Self::ModelKeyMissing { model },
            BuiltInAgentError::VariableUnset { model, variable } => {
                Self::ModelKeyUnset { model, variable }
            }
            BuiltInAgentError::Keychain { cause } => Self::KeychainFailed { cause: cause.into() },
            BuiltInAgentError::WrongKey { cause } => Self::ModelKeyWrong { cause: cause.into() },
            BuiltInAgentError::UnknownModel { model, cause } => {
                Self::ModelUnknown { model, cause: cause.into() }
            }
            BuiltInAgentError::Limited { seconds: None, cause } => {
                Self::AgentLimited { agent: translate("built-in-name", &[]), cause: cause.into() }
            }
            BuiltInAgentError::Limited { seconds: Some(seconds), cause } => {
                let (unit, count) = match seconds {
                    ..120 => ("seconds", seconds),
                    120..7200 => ("minutes", seconds.div_ceil(60)),
                    _ => ("hours", seconds.div_ceil(3600)),
                };
                let reset =
                    translate("built-in-reset", &[("unit", unit), ("count", &count.to_string())]);
                Self::AgentLimitedUntil {
                    agent: translate("built-in-name", &[]),
                    reset,
                    cause: cause.into(),
                }
            }
            BuiltInAgentError::Offline { cause } => Self::ModelUnreachable { cause: cause.into() },
            BuiltInAgentError::Unavailable { cause } => {
                Self::ModelUnavailable { cause: cause.into() }
            }
            BuiltInAgentError::Cut { cause } => Self::ModelCutOff { cause: cause.into() },
            BuiltInAgentError::TooLong { cause } => Self::ModelOverflow { cause: cause.into() },
            BuiltInAgentError::Rejected { cause } => Self::ModelRejected { cause: cause.into() },
            BuiltInAgentError::Memory { cause } => {
                Self::AgentRefused { agent: translate("built-in-name", &[]), cause: cause.into() }
            }
        }
    }
}
