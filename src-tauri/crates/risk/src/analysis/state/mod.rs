//! What the analysis of one request remembers. [`context::Context`] holds all of it.

pub mod budget;
pub mod context;
pub mod listings;
pub mod parts;
pub mod scopes;
pub mod shell;
pub mod target;
pub mod written_files;
