//! `cargo xtask test`: the linters, then the levels of tests.

use std::path::PathBuf;
use std::thread;

use anyhow::{Context, Result, anyhow};

use crate::node::{self, Packages};
use crate::shell::{self, Shell, announce};
use crate::system;

/// Xtask is left out because Windows can't replace it while it runs.
pub const CRATES: [&str; 3] = ["--locked", "--workspace", "--exclude=xtask"];

pub fn all(shell: &Shell, all_agents: bool) -> Result<()> {
    announce("Linting");
    shell.run("cargo", &["fmt", "--all", "--check"])?;
    shell.run(
        "cargo",
        &["clippy", "--locked", "--workspace", "--all-targets", "--", "-D", "warnings"],
    )?;
    shell.run("npm", &["run", "lint"])?;

    announce("Testing the core");
    build(shell)?;
    shell.run("cargo", &[&["test"][..], &CRATES].concat())?;

    if cfg!(target_os = "linux") {
        let agents = if all_agents { Packages::All } else { Packages::WithoutDev };
        node::ensure_packages(shell, "tests/agents", agents)?;
    }
    announce("Testing the UI, the desktop app and the published agents");
    let browser = chromium(shell)?;
    let vitest = |projects: &str| {
        let words = ["npm", "exec", "--", "vitest", "run", "--project", projects];
        let mut vitest = if cfg!(target_os = "linux") {
            shell.command("tests/rig/loopback-only.sh", &words)
        } else {
            shell.command(words[0], &words[1..])
        };
        vitest.env("SIGHTLINE_BUILD", shell.target.join("debug"));
        vitest.envs(all_agents.then_some(("SIGHTLINE_ALL_AGENTS", "1")));
        vitest.envs(browser.iter().map(|browser| ("SIGHTLINE_CHROMIUM", browser)));
        vitest
    };
    // Each half mostly waits, and has a network namespace of its own, so they run side by side.
    let (mut in_chromium, mut others) = (vitest("chromium"), vitest("!chromium"));
    let first = thread::spawn(move || shell::run(&mut in_chromium));
    let second = shell::run(&mut others);
    first.join().map_err(|_| anyhow!("the Chromium tests could not be waited for"))?.and(second)
}

/// The system's browser. Without one, Playwright's is installed, which the tests then find.
fn chromium(shell: &Shell) -> Result<Option<PathBuf>> {
    let browser = system::chromium(shell);
    if browser.is_none() {
        announce("Installing Playwright's Chromium");
        let install =
            ["exec", "--", "playwright-core", "install", "--with-deps", "--only-shell", "chromium"];
        shell.run("npm", &install).context("install Chromium or Google Chrome, then try again")?;
    }
    Ok(browser)
}

pub fn screenshots(shell: &Shell) -> Result<()> {
    build(shell)?;
    let mut vitest =
        shell.command("npm", &["exec", "--", "vitest", "run", "--project", "screenshots"]);
    shell::run(
        vitest.env("SIGHTLINE_BUILD", shell.target.join("debug")).env("SIGHTLINE_SCREENSHOTS", "1"),
    )
}

pub fn build(shell: &Shell) -> Result<()> {
    shell.run("cargo", &[&["build", "--all-targets"][..], &CRATES].concat())
}
