//! A standing permission that the user gave with Always allow.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::project::Project;
use crate::thread::ThreadSummary;

/// Lets requests that match a pattern pass without a card.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Grant {
    pub id: i64,
    pub kind: GrantKind,
    pub pattern: String,
    pub project: Project,
    /// The thread that the grant is limited to, or `None` for the whole project.
    pub thread: Option<ThreadSummary>,
    /// When the grant ends, in milliseconds since 1970. Only a grant given in production ends, and
    /// only such a grant applies there.
    pub expires: Option<i64>,
}

/// What a grant's pattern names. Every kind but the first widens the sandbox.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum GrantKind {
    /// A command or another request that passes without a card.
    Request,
    /// A command that runs outside the sandbox without a card.
    Outside,
    /// A host with its port.
    Host,
    /// A hidden or masked path, or a secret variable as `$NAME`.
    Read,
    Write,
}
