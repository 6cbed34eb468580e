//! What a sandbox is opened for: a project, an agent's needs and the user's settings.

use std::path::PathBuf;

use serde::Deserialize;
use sightline_settings::SandboxSettings;

#[derive(Debug, Clone, Default)]
pub struct SandboxRequest {
    /// The project's or the worktree's folder.
    pub project: PathBuf,
    pub agent: AgentNeeds,
    pub settings: SandboxSettings,
    /// The Unix sockets that may be connected to, or folders that hold such sockets.
    pub sockets: Vec<PathBuf>,
}

/// What one agent needs besides the project.
///
/// A path or a host may start with `${NAME}` or `${NAME:-default}`, and is left out if that gives
/// nothing. A path may also start with `~`, or be relative to the project.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AgentNeeds {
    /// The paths that the agent writes. One that ends in `/` is a folder, and is created if it is
    /// missing. A file in a read-only folder can be written in place, but not replaced.
    pub state: Vec<String>,
    pub relocated: Vec<RelocatedFile>,
    /// The agent's hook and permission files, which stay read-only.
    pub protected: Vec<ProtectedPath>,
    /// The hidden paths that the agent reads, such as its own installation in the data folder.
    pub readable: Vec<String>,
    /// The agent's own service, as patterns or URLs.
    pub hosts: Vec<String>,
    /// Globs for the secret variables that are the agent's own login.
    pub variables: Vec<String>,
}

/// A file of `state` that the agent saves by renaming a new file beside it, which a read-only folder
/// forbids. On Linux it is therefore mounted in a folder of `state` too, where the agent can create
/// the new file, and then writes in place because the rename fails.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RelocatedFile {
    pub file: String,
    pub folder: String,
    /// The variable that is set to `folder`. If the user has set it, nothing is relocated.
    pub variable: String,
}

/// A hook or permission file, or a folder of them if the path ends in `/`.
///
/// Only what exists can be made read-only. In the agent's state, a missing folder is therefore
/// created, and so is a missing file that has `empty` contents.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProtectedPath {
    pub path: String,
    /// The contents that mean the same to the agent as no file, such as `{}`.
    pub empty: Option<String>,
}
