//! `cargo xtask bench`: the release build beside its baselines, in one run.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, ensure};

use crate::node::{self, Packages};
use crate::shell::{self, Shell, announce};
use crate::system;

const BASELINES: [(&str, &str); 4] =
    [("fd-find", "fdfind"), ("fzf", "fzf"), ("ripgrep", "rg"), ("xz-utils", "xz")];
const LINUX: &str = "linux-source-6.1";

pub fn all(shell: &Shell) -> Result<()> {
    ensure!(
        cfg!(target_os = "linux"),
        "the benchmarks run on Debian 12, which has their data and baselines"
    );
    let missing = BASELINES.iter().filter(|(_, program)| shell.find(program).is_none());
    system::install(shell, &missing.map(|(package, _)| *package).collect::<Vec<_>>())?;
    let tree = linux_tree(shell)?;
    node::ensure_packages(shell, "tests/agents", Packages::All)?;

    announce("Building Sightline and the benchmark");
    // Together, so that they share one build of the core.
    shell.run(
        "cargo",
        &["build", "--locked", "--release", "-p", "sightline", "-p", "sightline-tests", "--bins"],
    )?;
    let built = shell.target.join("release");

    announce("Measuring");
    shell::run(shell.command(built.join("bench-files"), &[]).arg(&tree))?;
    let vitest = ["npm", "exec", "--", "vitest", "run", "--project", "bench"];
    let mut painted = shell.command("tests/rig/loopback-only.sh", &vitest);
    painted.env("SIGHTLINE_ALL_AGENTS", "1");
    shell::run(painted.env("SIGHTLINE_BUILD", &built).env("SIGHTLINE_BENCH_TREE", &tree))
}

/// Outside the checkout: inside any repository, the tree's own `.gitignore` would hide all of it.
fn linux_tree(shell: &Shell) -> Result<PathBuf> {
    let folder = env::temp_dir().join("sightline-bench");
    let unpacked = folder.join("unpacked");
    if !unpacked.exists() {
        let archive = format!("/usr/src/{LINUX}.tar.xz");
        if !Path::new(&archive).exists() {
            system::install(shell, &[LINUX])?;
        }
        announce(&format!("Unpacking the Linux sources (1.5 GB) into {}", folder.display()));
        fs::create_dir_all(&folder)?;
        shell::run(shell.command("tar", &["-xf", &archive, "-C"]).arg(&folder))?;
        fs::write(unpacked, "")?;
    }
    Ok(folder.join(LINUX))
}
