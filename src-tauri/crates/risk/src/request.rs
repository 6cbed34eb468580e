//! The input of a rating: what an agent asks to do, and where.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::levels::Tier;

/// What an agent asks to do. Relative paths start at the `cwd` of the `RatingContext`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RatingRequest {
    /// A line or a script for a POSIX shell, PowerShell or cmd.
    Command(String),
    Edit(Vec<PathBuf>),
    Delete(Vec<PathBuf>),
    Read(Vec<PathBuf>),
    /// A web request, with its URL if that is known.
    Fetch(Option<String>),
    /// A call of an MCP tool, or of any other tool that no other variant describes.
    Tool {
        name: String,
        arguments: serde_json::Value,
        effect: Option<DeclaredEffect>,
    },
}

/// The effect that a tool declares for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DeclaredEffect {
    Reads,
    /// The tool only reads, but may send its arguments to any host.
    ReadsAnywhere,
    Destroys,
    /// The tool is Sightline's own, and stops one of the project's background processes.
    StopsProcess,
    /// The same, for a process that the chat's agent has started.
    StopsOwnProcess,
}

/// The folders and the tier in which a request would take effect.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RatingContext {
    pub root: PathBuf,
    pub cwd: PathBuf,
    pub home: PathBuf,
    /// The chat's tier. A command that names a target of an environment is rated in that
    /// environment's tier instead.
    pub tier: Tier,
}
