//! `cargo xtask bench`: the release build beside its baselines, in one run.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, ensure};

use crate::node::{self, Packages};
use crate::shell::{self, Shell, announce};
use crate::{product, system};

const BASELINES: [(&str, &str); 4] =
    [("fd-find", "fdfind"), ("fzf", "fzf"), ("ripgrep", "rg"), ("xz-utils", "xz")];
const LINUX: &str = "linux-source-6.1";

/// `only` is a pattern for the names of the window's measures.
pub fn all(shell: &Shell, scales: &[u32], only: Option<&str>) -> Result<()> {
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
    let crates = ["-p", "sightline", "-p", "sightline-tests", "--features", "sightline/floor"];
    let build = ["build", "--locked", "--release", "--bins", "--example", "floor"];
    shell.run("cargo", &[&build[..], &crates].concat())?;
    let built = shell.target.join("release");
    if only.is_none() {
        weigh_package(shell, &built)?;
    }

    for &scale in scales {
        announce(&format!("Measuring at {scale} times the usual size"));
        if only.is_none() {
            let mut files = shell.command(built.join("bench-files"), &[]);
            shell::run(
                files
                    .arg(if scale == 1 { tree.clone() } else { copies(shell, &tree, scale)? })
                    .arg(scale.to_string()),
            )?;
        }
        let vitest = ["npm", "exec", "--", "vitest", "run", "--project", "bench"];
        let mut painted = shell.command("tests/rig/loopback-only.sh", &vitest);
        painted.args(["--testNamePattern", only.unwrap_or(".")]);
        painted.env("SIGHTLINE_ALL_AGENTS", "1").env("SIGHTLINE_BENCH_SCALE", scale.to_string());
        shell::run(painted.env("SIGHTLINE_BUILD", &built).env("SIGHTLINE_BENCH_TREE", &tree))?;
    }
    Ok(())
}

fn weigh_package(shell: &Shell, built: &Path) -> Result<()> {
    product::bundle(shell, "deb")?;
    for file in fs::read_dir(built.join("bundle/deb"))? {
        let file = file?.path();
        if file.is_file() {
            let megabytes = file.metadata()?.len() as f64 / 1e6;
            let verdict = if megabytes <= 20.0 { "met" } else { "MISSED" };
            println!("{}  {megabytes:.1} MB  20: {verdict}", file.display());
        }
    }
    Ok(())
}

/// A folder with `count` copies of the tree, as hard links.
fn copies(shell: &Shell, tree: &Path, count: u32) -> Result<PathBuf> {
    let folder = tree.with_file_name(format!("copies-{count}"));
    fs::create_dir_all(&folder)?;
    for copy in (0..count).map(|number| folder.join(number.to_string())) {
        shell::run(shell.command("cp", &["-alnT"]).arg(tree).arg(copy))?;
    }
    Ok(folder)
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
