//! The scales of a rating: how risky a request is, whether it writes, and which tier it affects.

use serde::{Deserialize, Serialize};

/// How risky a request is, in ascending order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    /// The request is known to be read-only, and leaks nothing.
    Safe,
    /// The request is neither safe nor dangerous, or isn't understood.
    Guarded,
    /// The request destroys data, is hard to reverse, or runs downloaded code.
    Dangerous,
}

/// Whether a request only reads, or may change something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Access {
    Read,
    Write,
}

/// The class of a deployment environment, from the least strict to the strictest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tier {
    Dev,
    Staging,
    Prod,
}
