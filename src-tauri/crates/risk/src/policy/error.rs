//! What can be wrong with a project's file.

use serde::{Deserialize, Serialize};

/// The first error in a project's file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PolicyError {
    /// The number of the line, counted from 1.
    pub line: usize,
    pub cause: PolicyErrorKind,
}

/// The kind of an error in a project's file. Keys and values are spelled as in the file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum PolicyErrorKind {
    /// The file isn't valid in its encoding.
    NotText {
        encoding: String,
    },
    Syntax {
        message: String,
    },
    UnknownKey {
        key: String,
    },
    /// Two keys differ only in letter case, which keys ignore.
    RepeatedKey {
        key: String,
    },
    MissingKey {
        key: String,
    },
    /// The key's value has another type than `expected`, which is `text`, `list` or `table`.
    WrongType {
        key: String,
        expected: String,
    },
    UnknownTier {
        value: String,
    },
    UnknownRisk {
        value: String,
    },
    /// The file gives dev, staging or prod another tier than its own.
    FixedTier {
        id: String,
    },
}
