//! Rates what an agent asks permission for: read or write, and safe, guarded or dangerous.
//!
//! `syntax` turns a line into steps, `judge` walks them, and `knowledge` says what each program
//! does, from the files under `data/`. `reach` finds the files that a command would go through.
//! The disk may be read; nothing is ever run.

mod coverage;
mod credentials;
mod glob;
mod grants;
mod judge;
mod knowledge;
mod languages;
mod paths;
mod policy;
mod rating;
mod reach;
mod reasons;
mod repository;
mod secrets;
mod syntax;
mod temporary;
mod word;

use std::path::PathBuf;

pub use coverage::{Coverage, Recovery};
pub use glob::matches as matches_glob;
pub use policy::{Alternative, Cause, Environment, Loosening, Mistake, Policy, Rule};
pub use rating::{Rating, Reason};
pub use secrets::{holds_secrets, is_named_for_secrets};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    /// Known to be read-only, and leaks nothing.
    Safe,
    /// Everything else, and whatever isn't understood.
    Guarded,
    /// Destroys data, is hard to reverse, or runs downloaded code.
    Dangerous,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Access {
    Read,
    Write,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tier {
    Dev,
    Staging,
    Prod,
}

/// What an agent asks to do. Relative paths start at [`Place::cwd`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Request {
    /// A line or a script for a POSIX shell, PowerShell or cmd.
    Command(String),
    Edit(Vec<PathBuf>),
    Delete(Vec<PathBuf>),
    Read(Vec<PathBuf>),
    /// A web request, with its address if that is known.
    Fetch(Option<String>),
    /// An MCP tool, or any other that the kinds above don't describe.
    Tool {
        name: String,
        arguments: serde_json::Value,
        effect: Option<Effect>,
    },
}

/// What a tool says of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    Reads,
    /// It only reads, but can carry its arguments anywhere.
    ReadsAnywhere,
    Destroys,
}

/// Where a request would take effect.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub root: PathBuf,
    pub cwd: PathBuf,
    pub home: PathBuf,
    /// The chat's tier. A command that names an environment's target is rated in that one's.
    pub tier: Tier,
}

/// Rates a request by the worst thing that it would do. It reads the disk, so keep it off the
/// async workers.
pub fn rate(request: &Request, place: &Place, policy: &Policy, coverage: &dyn Coverage) -> Rating {
    judge::request(request, place, policy, coverage)
}
