//! Why a turn can't go on. It crosses ACP as an error's data, and the app words it.

use serde::{Deserialize, Serialize};
use serde_json::json;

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
