//! `cargo xtask kill` and `cargo xtask fuzz`: the fault tests at length.

use anyhow::{Result, ensure};

use crate::shell::{self, Shell};
use crate::test::{CRATES, build};

pub fn kill(shell: &Shell, rounds: u32, seed: u32) -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "these rounds look for what is left in Linux's /proc");
    build(shell)?;
    let mut vitest =
        shell.command("npm", &["exec", "--", "vitest", "run", "--project", "faults", "killing"]);
    vitest.env("SIGHTLINE_BUILD", shell.target.join("debug"));
    shell::run(
        vitest.env("SIGHTLINE_ROUNDS", rounds.to_string()).env("SIGHTLINE_SEED", seed.to_string()),
    )
}

/// In a debug build, where an overflow panics.
pub fn fuzz(shell: &Shell, seconds: u32, seed: u32) -> Result<()> {
    let only = ["--test", "core", "--", "fuzz::", "--nocapture"];
    let mut tests = shell.command("cargo", &[&["test"][..], &CRATES, &only].concat());
    tests.env("SIGHTLINE_FUZZ_SECONDS", seconds.to_string());
    shell::run(tests.env("SIGHTLINE_SEED", seed.to_string()))
}
