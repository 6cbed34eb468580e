//! `cargo xtask test`: the linters, then the levels of tests.

use anyhow::{Context, Result};

use crate::node::{self, Packages};
use crate::shell::{self, Shell, announce};
use crate::system;

/// The two crates left out have no tests. Windows can't replace xtask while it runs, and selecting
/// the preflight crate changes how it is compiled, which builds all of GTK a second time.
pub const CRATES: [&str; 4] =
    ["--locked", "--workspace", "--exclude=xtask", "--exclude=system-deps"];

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
    let mut vitest = if cfg!(target_os = "linux") {
        shell.command("tests/rig/loopback-only.sh", &["npm", "exec", "--", "vitest", "run"])
    } else {
        shell.command("npm", &["exec", "--", "vitest", "run"])
    };
    vitest.env("SIGHTLINE_BUILD", shell.target.join("debug"));
    if all_agents {
        vitest.env("SIGHTLINE_ALL_AGENTS", "1");
    }
    match system::chromium(shell) {
        Some(browser) => drop(vitest.env("SIGHTLINE_CHROMIUM", browser)),
        None => {
            announce("Installing Playwright's Chromium");
            let install = [
                "exec",
                "--",
                "playwright-core",
                "install",
                "--with-deps",
                "--only-shell",
                "chromium",
            ];
            shell
                .run("npm", &install)
                .context("install Chromium or Google Chrome, then try again")?;
        }
    }
    shell::run(&mut vitest)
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
