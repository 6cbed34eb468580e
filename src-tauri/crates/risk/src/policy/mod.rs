//! A project's own environments and rules, from `.sightline/project.toml`.

mod acceptance;
mod error;
mod matching;
mod parser;
mod project_policy;
mod types;

pub use acceptance::Loosening;
pub use error::{PolicyError, PolicyErrorKind};
pub use project_policy::Policy;
pub use types::{Alternative, ProjectEnvironment, Rule, SandboxRule};
