//! A standing permission that the user gave with Always allow.

use serde::Serialize;
use ts_rs::TS;

use crate::project::Project;
use crate::thread::ThreadSummary;

/// What "Always allow" left.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Grant {
    pub id: i64,
    pub pattern: String,
    pub project: Project,
    /// `None` for the whole project.
    pub thread: Option<ThreadSummary>,
    /// Milliseconds since 1970. Only one given in production ends, and only such a one holds there.
    pub expires: Option<i64>,
}
