//! A standing permission that the user gave with Always allow.

use serde::Serialize;
use ts_rs::TS;

use crate::project::Project;
use crate::thread::ThreadSummary;

/// Lets requests that match a pattern pass without a card.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Grant {
    pub id: i64,
    pub pattern: String,
    pub project: Project,
    /// The thread that the grant is limited to, or `None` for the whole project.
    pub thread: Option<ThreadSummary>,
    /// When the grant ends, in milliseconds since 1970. Only a grant given in production ends, and
    /// only such a grant applies there.
    pub expires: Option<i64>,
}
