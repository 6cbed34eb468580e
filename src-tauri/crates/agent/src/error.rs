//! The errors that end a turn of the built-in agent.

use serde::{Deserialize, Serialize};
use sightline_locale::say;
use sightline_model::Error;

/// Why a turn can't go on. It crosses ACP as an error's data, and the app words it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "failure", rename_all = "kebab-case")]
// RENAME: BuiltInAgentError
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

impl Failure {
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

impl From<Failure> for Error {
    fn from(error: Failure) -> Self {
        match error {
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

/// Writes an error with all of its sources, since a library's own words are often only "error
/// sending request". The queries of addresses are left out, because they can hold a key.
// RENAME: describe_with_sources
pub fn with_causes(error: &(dyn std::error::Error + 'static)) -> String {
    let mut chain = error.to_string();
    for source in std::iter::successors(error.source(), |source| source.source()) {
        let source = source.to_string();
        if !chain.contains(&source) {
            chain = format!("{chain}: {source}");
        }
    }
    // An error of rmcp's begins with the name of its transport's type.
    let words = chain.split_once("] error: ").map_or(&*chain, |(_, rest)| rest).split(' ');
    let bare = words.map(|word| match word.split_once('?') {
        Some((address, _)) if address.contains("://") => address.trim_start_matches('('),
        _ => word,
    });
    bare.collect::<Vec<_>>().join(" ")
}
