//! The command line that `sightline` and `sightline-host` share, and the rest of `sightline-host`'s.

mod command;
pub mod delete;
pub mod doctor;
pub mod headless;
pub mod risk;
mod sandbox;

pub use command::{CliCommand, CliError, DataFolderOption, exit_code};
