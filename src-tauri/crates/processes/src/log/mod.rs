//! What a process prints: how it is cleaned, kept and read.

pub mod buffer;
pub mod files;
mod filter;
pub mod plain;
pub mod watcher;
