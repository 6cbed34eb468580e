//! What agents say, read into our own types. Reading is lenient, because agents differ.

pub mod account;
pub mod affinity;
pub mod choices;
pub mod config_options;
pub mod event;
pub mod modes;
pub mod permission;
pub mod question;
pub mod ready_session;
mod reply;
pub mod slash_command;
pub mod tool_update;
