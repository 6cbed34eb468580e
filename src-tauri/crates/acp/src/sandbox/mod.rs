//! Puts an agent into its thread's sandbox, with what the catalogue and the agent's settings say it needs.

pub(crate) mod confiner;
mod needs;
pub(crate) mod order;
mod references;
