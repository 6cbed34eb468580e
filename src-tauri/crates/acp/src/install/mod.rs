//! Installs a known agent's npm package into the data folder.

pub mod copies;
pub(crate) mod installer;
pub(crate) mod node;
mod start_script;
