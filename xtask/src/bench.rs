//! `cargo xtask bench`: measures the release build and its baselines in one run.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, ensure};

use crate::cache::{Cache, Profile};
use crate::node::{self, Packages};
use crate::shell::{self, Shell, announce};
use crate::{product, system, test};

/// The programs to compare with, each after its Debian package.
const BASELINES: [(&str, &str); 4] =
    [("fd-find", "fdfind"), ("fzf", "fzf"), ("ripgrep", "rg"), ("xz-utils", "xz")];
/// The Debian package whose files are the large project.
const LINUX: &str = "linux-source-6.1";
/// The target for the size of the `.deb`.
const MAX_PACKAGE_MEGABYTES: f64 = 20.0;

/// Runs every benchmark, or with `only` those of the window whose names match that pattern.
pub fn all(shell: &Shell, scales: &[u32], only: Option<&str>) -> Result<()> {
    ensure!(
        cfg!(target_os = "linux"),
        "the benchmarks run on Debian 12, which has their data and baselines"
    );
    system::ensure_programs(shell, &BASELINES)?;
    let tree = linux_tree(shell)?;
    node::ensure_packages(shell, "tests/agents", Packages::All)?;

    announce("Building Sightline and the benchmark");
    let cache = Cache::claim(shell, Profile::Release)?;
    cache.rebuild_ui_if_missing()?;
    // One command builds every binary, so that they share one build of the libraries.
    let mut build = cache.cargo("build", &test::PACKAGES);
    shell::run(build.args(["--features=sightline/floor", "--bins", "--example=floor"]))?;
    if only.is_none() {
        for name in ["sightline", "sightline-shim"] {
            product::copy_to_checkout(shell, &cache.outputs().join(name), Profile::Release)?;
        }
        print_package_size(shell)?;
    }

    for &scale in scales {
        announce(&format!("Measuring at {scale} times the usual size"));
        if only.is_none() {
            let files = if scale == 1 { tree.clone() } else { copies(shell, &tree, scale)? };
            let mut bench_files = shell.command(cache.outputs().join("bench-files"), &[]);
            shell::run(bench_files.arg(files).arg(scale.to_string()))?;
        }
        let mut vitest = test::vitest_command(shell, &cache);
        vitest.args(["--project=bench", "--testNamePattern", only.unwrap_or(".")]);
        vitest.env("SIGHTLINE_ALL_AGENTS", "1");
        vitest.env("SIGHTLINE_BENCH_SCALE", scale.to_string());
        vitest.env("SIGHTLINE_BENCH_TREE", &tree);
        shell::run(&mut vitest)?;
    }
    Ok(())
}

fn print_package_size(shell: &Shell) -> Result<()> {
    product::bundle(shell, "deb")?;
    for file in fs::read_dir(shell.path("target/release/bundle/deb"))? {
        let file = file?.path();
        if file.is_file() {
            let megabytes = file.metadata()?.len() as f64 / 1e6;
            let verdict = if megabytes <= MAX_PACKAGE_MEGABYTES { "met" } else { "MISSED" };
            println!("{}  {megabytes:.1} MB  {MAX_PACKAGE_MEGABYTES}: {verdict}", file.display());
        }
    }
    Ok(())
}

/// Makes a folder with `count` copies of the tree, as hard links.
fn copies(shell: &Shell, tree: &Path, count: u32) -> Result<PathBuf> {
    let folder = tree.with_file_name(format!("copies-{count}"));
    fs::create_dir_all(&folder)?;
    for copy in (0..count).map(|number| folder.join(number.to_string())) {
        shell::run(shell.command("cp", &["-alnT"]).arg(tree).arg(copy))?;
    }
    Ok(folder)
}

/// Unpacks the Linux sources outside the checkout, because inside any repository their own
/// `.gitignore` would hide them all.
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
