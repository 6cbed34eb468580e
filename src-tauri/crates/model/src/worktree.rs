//! A second checkout of a project, which Sightline made for a chat.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::path::OsPath;
use crate::project::Project;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Worktree {
    pub project: Project,
    /// The project that it was made from.
    pub main: Project,
    /// The top of its checkout.
    pub folder: OsPath,
    /// The one that was made for it.
    pub branch: String,
    pub base: String,
}

#[derive(Debug, Clone, Deserialize, TS)]
pub struct NewWorktree {
    pub base: String,
    pub branch: String,
    /// A command line, which the user has just seen.
    pub setup: String,
}
