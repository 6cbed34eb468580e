//! A second checkout of a project, which Sightline made for a chat.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::paths::OsPath;
use crate::project::Project;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Worktree {
    pub project: Project,
    /// The project that the worktree was made from.
    pub main: Project,
    /// The top folder of the checkout.
    pub folder: OsPath,
    /// The branch that was made for the worktree.
    pub branch: String,
    pub base: String,
}

/// What the user entered to make a worktree.
#[derive(Debug, Clone, Deserialize, TS)]
pub struct NewWorktree {
    pub base: String,
    pub branch: String,
    /// The command line that sets up the new checkout. The user has just seen it.
    pub setup: String,
}
