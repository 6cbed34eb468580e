//! The host's side of the built-in agent: its files, processes and keys, and setting it up.

mod disk;
pub mod files;
mod keys;
pub mod local_server;
pub mod models;
pub mod services;
pub mod state;
