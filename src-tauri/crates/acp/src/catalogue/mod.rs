//! The agents that Sightline knows by name, joined with those in the user's settings.
//!
//! Known agents differ only in data. `catalogue.toml` holds that data, and its keys are the fields
//! of the types in this module.

pub(crate) mod definition;
pub(crate) mod known;
pub(crate) mod mcp;
pub(crate) mod meta_marker;
pub(crate) mod pattern;
pub(crate) mod project_files;
pub(crate) mod quirks;
pub(crate) mod rule_files;
pub(crate) mod sandbox;

pub use definition::{AgentDefinition, quirks_of};
