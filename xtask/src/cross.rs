//! `cargo xtask cross`: what Linux can check of the Windows and macOS builds.
//!
//! These tasks use Cargo's own target folder and not the shared build cache.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::shell::{self, Shell, announce};
use crate::{system, test};

const WINDOWS: &str = "x86_64-pc-windows-gnu";
const MACOS: &str = "aarch64-apple-darwin";
const MINGW: &str = "x86_64-w64-mingw32-gcc";

pub fn check(shell: &Shell) -> Result<()> {
    prepare(shell, &[("gcc-mingw-w64-x86-64", MINGW), ("clang", "clang")], &[WINDOWS, MACOS])?;
    for target in [WINDOWS, MACOS] {
        announce(&format!("Type-checking for {target}"));
        let lint = ["clippy", "--locked", "--workspace", "--all-targets"];
        let mut cargo = shell.command("cargo", &lint);
        cargo.args(["--target", target, "--", "-D", "warnings"]);
        if target == MACOS {
            // Without Apple's headers no C can be compiled, and a check links nothing.
            cargo.env("CC_aarch64_apple_darwin", shell.path("xtask/empty-cc.sh"));
        }
        shell::run(&mut cargo)?;
    }
    Ok(())
}

/// Runs the Rust tests under Wine: all, or those with a word of `filter` in their name.
pub fn wine(shell: &Shell, filter: &[String]) -> Result<()> {
    prepare(
        shell,
        &[("gcc-mingw-w64-x86-64", MINGW), ("wine64", "wine"), ("wine", "wine")],
        &[WINDOWS],
    )?;
    let prefix = shell.path("target/wine");
    build_random_library(shell, &prefix.join("drive_c/windows/system32"))?;
    announce("Running the Rust tests under Wine");
    let args = [
        "test",
        "--locked",
        "--no-fail-fast",
        "--exclude=sightline",
        "--tests",
        "--target",
        WINDOWS,
    ];
    let mut cargo = shell.command("cargo", &[&args[..], &test::PACKAGES].concat());
    cargo.env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER", "wine");
    cargo.env("WINEPREFIX", prefix);
    // Wine must neither offer to download Mono or Gecko, nor print its own diagnostics.
    cargo.env("WINEDLLOVERRIDES", "mscoree=;mshtml=").env("WINEDEBUG", "-all");
    // Wine 8 reports a rename that changes only the case as done, and leaves the name as it was.
    shell::run(cargo.args(["--", "--skip", "can_change_only_the_case"]).args(filter))
}

fn prepare(shell: &Shell, programs: &[(&str, &str)], targets: &[&str]) -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "this task is for Linux; here, run `cargo xtask test`");
    system::ensure_programs(shell, programs)?;
    shell.run("rustup", &[&["target", "add"], targets].concat())
}

/// Builds a stand-in for `bcryptprimitives.dll`, which Rust's standard library needs and Wine 8 lacks.
fn build_random_library(shell: &Shell, folder: &Path) -> Result<()> {
    const SOURCE: &str = "
        unsigned char SystemFunction036(void *bytes, unsigned long count);
        __declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) {
            return SystemFunction036(bytes, count);
        }";
    fs::create_dir_all(folder)?;
    fs::write(folder.join("random.c"), SOURCE)?;
    let compile = ["-shared", "-o", "bcryptprimitives.dll", "random.c", "-ladvapi32"];
    shell::run(shell.command(MINGW, &compile).current_dir(folder))
}
