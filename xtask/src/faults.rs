//! `cargo xtask kill` and `cargo xtask fuzz`: long runs of the fault tests.

use anyhow::{Result, ensure};

use crate::shell::Shell;
use crate::test;

pub fn kill(shell: &Shell, rounds: u32, seed: u32) -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "these rounds look for what is left in Linux's /proc");
    test::vitest(
        shell,
        &["--project=faults", "killing"],
        &[("SIGHTLINE_ROUNDS", &rounds.to_string()), ("SIGHTLINE_SEED", &seed.to_string())],
    )
}

/// Fuzzes a debug build, in which an overflow panics.
pub fn fuzz(shell: &Shell, seconds: u32, seed: u32) -> Result<()> {
    test::rust(
        shell,
        &["fuzz::", "--nocapture"],
        &[("SIGHTLINE_FUZZ_SECONDS", &seconds.to_string()), ("SIGHTLINE_SEED", &seed.to_string())],
    )
}
