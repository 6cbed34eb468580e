//! Deletes threads for good.
//!
//! One transaction deletes their rows and records what is left to do. The purge then takes their text
//! out of every file of the data folder, and last the agents are asked to delete their own copies.
//! Both steps can be repeated, so the next start finishes a deletion that a kill has cut short.

mod deleter;
mod files;
mod plan;

pub(crate) use deleter::Deleter;
pub(crate) use plan::DeletionFacts;
