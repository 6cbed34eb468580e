//! `cargo xtask test`, and the tasks that run a part of it.

use std::ffi::OsStr;
use std::process::Command;

use anyhow::{Context, Result};

use crate::cache::{Cache, Profile};
use crate::node::{self, Packages};
use crate::phases::{Phases, side_by_side};
use crate::shell::{self, Shell, announce};
use crate::system;

/// The packages that every debug build selects. Another selection would change the
/// dependencies' features and build them again. Windows can't replace xtask while it runs.
pub const PACKAGES: [&str; 2] = ["--workspace", "--exclude=xtask"];

/// Lints and builds, then runs every test. Each stage has two independent halves.
pub fn all(shell: &Shell, phases: &Phases, all_agents: bool) -> Result<()> {
    phases.run("rustfmt", shell.command("cargo", &["fmt", "--all", "--check"]))?;
    let cache = phases.time("build-cache", || claim_cache(shell))?;

    side_by_side(
        || phases.run("build+clippy", build_command(&cache)),
        || {
            phases.time("test-packages", || install_test_packages(shell, all_agents))?;
            phases.run("ui-lint", shell.command("npm", &["run", "--silent", "lint"]))
        },
    )?;

    let mut vitest = vitest_command(shell, &cache);
    if all_agents {
        vitest.env("SIGHTLINE_ALL_AGENTS", "1");
    }
    side_by_side(
        || phases.run("vitest", vitest),
        || {
            let workspace = phases.run("rust-tests", rust_tests_command(&cache));
            // Building xtask's own tests also lints xtask.
            let own_tests = cargo_with_clippy(&cache, "test", &["--package=xtask"]);
            workspace.and(phases.run("xtask-tests", own_tests))
        },
    )
}

/// Builds, then runs the Rust test binaries with `args`.
pub fn rust(shell: &Shell, args: &[impl AsRef<OsStr>], variables: &[(&str, &str)]) -> Result<()> {
    let cache = claim_cache(shell)?;
    let mut tests = rust_tests_command(&cache);
    shell::run(tests.arg("--").args(args).envs(variables.iter().copied()))
}

/// Builds, then runs Vitest with `args`.
pub fn vitest(shell: &Shell, args: &[impl AsRef<OsStr>], variables: &[(&str, &str)]) -> Result<()> {
    install_test_packages(shell, false)?;
    let cache = claim_cache(shell)?;
    shell::run(&mut build_command(&cache))?;
    shell::run(vitest_command(shell, &cache).args(args).envs(variables.iter().copied()))
}

/// Makes a Vitest command for the binaries in `cache`. On Linux it has no network but loopback.
pub fn vitest_command(shell: &Shell, cache: &Cache) -> Command {
    let mut vitest = if cfg!(target_os = "linux") {
        shell.command("tests/rig/loopback-only.sh", &["npm"])
    } else {
        shell.command("npm", &[])
    };
    vitest.args(["exec", "--", "vitest", "run"]).env("SIGHTLINE_BUILD", cache.outputs());
    if let Some(browser) = system::chromium(shell) {
        vitest.env("SIGHTLINE_CHROMIUM", browser);
    }
    vitest
}

fn claim_cache(shell: &Shell) -> Result<Cache<'_>> {
    let cache = Cache::claim(shell, Profile::Debug)?;
    cache.rebuild_ui_if_missing()?;
    Ok(cache)
}

fn build_command(cache: &Cache) -> Command {
    let mut build = cargo_with_clippy(cache, "build", &PACKAGES);
    build.args(["--all-targets", "--keep-going"]);
    build
}

/// Makes the command that runs the Rust tests. `--all-targets` leaves out doctests, each of which
/// would be compiled and linked on its own.
fn rust_tests_command(cache: &Cache) -> Command {
    let mut tests = cargo_with_clippy(cache, "test", &PACKAGES);
    tests.args(["--all-targets", "--no-fail-fast"]);
    tests
}

/// Makes a Cargo command that compiles the workspace's crates with clippy in place of rustc, so that
/// one compilation both lints and builds. A warning fails it. `cargo clippy` sets the same two variables.
fn cargo_with_clippy(cache: &Cache, subcommand: &str, args: &[&str]) -> Command {
    let mut cargo = cache.cargo(subcommand, args);
    cargo.env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver").env("CLIPPY_ARGS", "-Dwarnings");
    cargo
}

/// Installs the published agents, and Playwright's browser if the system has none.
fn install_test_packages(shell: &Shell, all_agents: bool) -> Result<()> {
    if cfg!(target_os = "linux") {
        let agents = if all_agents { Packages::All } else { Packages::WithoutDev };
        node::ensure_packages(shell, "tests/agents", agents)?;
    }
    if system::chromium(shell).is_none() {
        announce("Installing Playwright's Chromium");
        let install =
            ["exec", "--", "playwright-core", "install", "--with-deps", "--only-shell", "chromium"];
        shell.run("npm", &install).context("install Chromium or Google Chrome, then try again")?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::sample::SampleCheckout;

    #[test]
    fn a_lint_fails_the_build_every_time_until_it_is_mended() {
        let target = tempfile::tempdir().unwrap();
        let checkout = SampleCheckout::new("fn main() {\n    return;\n}\n");
        let cache = Cache::claim_at(target.path().into(), &checkout.shell, Profile::Debug).unwrap();
        // What plain rustc has built without complaint must not count as linted.
        let mut plain = cache.cargo("build", &["--quiet"]);
        shell::run(plain.env_remove("RUSTC_WORKSPACE_WRAPPER").env_remove("CLIPPY_ARGS")).unwrap();
        let build = || cargo_with_clippy(&cache, "build", &[]).output().unwrap();

        for output in [build(), build()] {
            assert!(!output.status.success());
            assert!(String::from_utf8_lossy(&output.stderr).contains("needless_return"));
        }

        fs::write(checkout.shell.path("src/main.rs"), "fn main() {}\n").unwrap();
        assert!(build().status.success());
    }
}
