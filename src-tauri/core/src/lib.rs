//! Every rule of Sightline, with no knowledge of Tauri.
//!
//! This crate is internal: its interface changes without notice.

pub mod agents;
mod app;
pub mod changes;
mod clock;
pub mod commands;
pub mod context;
pub mod deletion;
pub mod desktop;
pub mod doctor;
mod error;
pub mod export;
pub mod files;
pub mod git;
pub mod guard;
pub mod instance;
pub mod locale;
pub mod projects;
mod rescue;
pub mod risk;
pub mod settings;
pub mod store;
pub mod tabs;
pub mod terminal;
pub mod threads;
mod upkeep;

pub use app::{Config, Core};
pub use error::{Error, Problem, Result};
use sightline_agent::{blocking as on_disk, locked};

fn sha256_hex(bytes: &[u8]) -> String {
    use sha2::Digest;
    hex(&sha2::Sha256::digest(bytes))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Property tests run the same cases every time, so that a failure is never a flake.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    }
}
