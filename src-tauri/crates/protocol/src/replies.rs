//! The arguments and replies that exist only for one command, and belong to no lower crate.

use serde::{Deserialize, Serialize};
use sightline_model::{ErrorInfo, OsPath, Project, ThreadId, ThreadSummary};
use sightline_threads::NetworkRequest;
use ts_rs::TS;

/// The open tabs and projects, as one device sees them.
#[derive(Debug, Clone, Serialize, TS)]
pub struct Workspace {
    pub tabs: Vec<ThreadSummary>,
    pub selected: Option<ThreadId>,
    /// A number that rises whenever this device selects a tab, or 0 if it has selected no open tab.
    pub selection: u32,
    /// The selected tab's project, or with no tab, the project that was opened last.
    pub project: Option<Project>,
    /// The recently opened projects, latest first.
    pub recent: Vec<Project>,
    pub warnings: Vec<Warning>,
    /// Whether there is a closed tab to reopen.
    pub can_reopen: bool,
    /// Whether a link selected the tab. If so, nothing may start until the user turns to it.
    pub by_link: bool,
    /// A folder that a link wants to open, and that isn't a project yet.
    pub linked_folder: Option<OsPath>,
}

/// A notice about closed tabs or damaged data, which doesn't interrupt the user.
#[derive(Debug, Clone, Serialize, TS)]
pub struct Warning {
    pub id: u32,
    pub error: ErrorInfo,
    /// The threads whose tabs were closed. They share a warning, so that one click reopens them all.
    pub threads: Vec<ThreadSummary>,
    /// The project whose folder wasn't found.
    pub missing: Option<Project>,
}

/// The git repository that a project shares with its worktrees.
#[derive(Debug, Clone, Serialize, TS)]
pub struct Repository {
    pub branches: Vec<String>,
    /// The branch that the main checkout is on.
    pub main_branch: Option<String>,
    /// The command line that last set up a new worktree.
    pub setup: String,
    pub remote: Option<String>,
    /// Whether GitHub's `gh` is installed.
    pub has_gh: bool,
}

/// A job of git's that runs hooks.
#[derive(Debug, Clone, Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum GitJob {
    Commit,
    /// Merges a worktree's branch into the main checkout.
    Merge,
    /// Adds a worktree that starts at `base`.
    Add {
        base: String,
    },
    Publish,
}

/// A network card, with the thread that it belongs to.
#[derive(Debug, Clone, Serialize, TS)]
pub struct WaitingRequest {
    pub thread: ThreadSummary,
    pub request: NetworkRequest,
}

/// What the user is told before threads are deleted.
#[derive(Debug, Clone, Serialize, TS)]
pub struct DeletionPlan {
    pub threads: Vec<ThreadId>,
    pub titles: Vec<String>,
    /// A sentence for each thing that stays, and for each damaged file that is deleted with the
    /// threads.
    pub remarks: Vec<String>,
}

/// The format of an export.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// Markdown for one thread, or a line for each thread of a list.
    Text,
    Json,
}

/// What the Help page says about this installation.
#[derive(Debug, Clone, Serialize, TS)]
pub struct About {
    pub version: &'static str,
    /// The address of the releases page, if `repository` is set in Cargo.toml.
    pub releases: Option<String>,
    /// JSON for a bug report, which is not translated.
    pub diagnostics: String,
}

/// Where the `sightline` script was written.
#[derive(Debug, Serialize, TS)]
pub struct AddedCommand {
    pub folder: OsPath,
    /// Whether the folder is on the user's PATH.
    pub on_path: bool,
}
