//! Builds the binary, the installers and the generated types.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::cache::{Cache, Profile};
use crate::shell::{self, Shell, announce};
use crate::system;
use crate::test::PACKAGES;

/// Builds the app, whose build script builds the UI, `sightline-host` and `sightline-shim`. They
/// are left under the checkout's `target`, and the app's path is returned.
pub fn app(shell: &Shell, profile: Profile) -> Result<PathBuf> {
    announce("Building Sightline");
    let cache = Cache::claim(shell, profile)?;
    cache.rebuild_ui_if_missing()?;
    let packages = ["--package=sightline", "--package=sightline-host", "--bins"];
    shell::run(&mut cache.cargo("build", &packages))?;
    copy_to_checkout(shell, &binary_in(&cache, "sightline-host"), profile)?;
    copy_to_checkout(shell, &binary_in(&cache, "sightline-shim"), profile)?;
    copy_to_checkout(shell, &binary_in(&cache, "sightline"), profile)
}

fn binary_in(cache: &Cache, name: &str) -> PathBuf {
    cache.outputs().join(format!("{name}{EXE_SUFFIX}"))
}

/// Copies a binary from the cache to the checkout's `target`, where no other checkout replaces it.
pub fn copy_to_checkout(shell: &Shell, built: &Path, profile: Profile) -> Result<PathBuf> {
    let folder = shell.path("target").join(profile.folder());
    let copy = folder.join(built.file_name().context("a binary has a name")?);
    fs::create_dir_all(&folder)?;
    // A running program can't be overwritten, but it can be replaced. This also works when the cache
    // is the checkout's `target`.
    let partial = copy.with_extension("partial");
    fs::copy(built, &partial)?;
    fs::rename(&partial, &copy).with_context(|| format!("can't replace {}", copy.display()))?;
    Ok(copy)
}

/// Writes the dependencies' licences to the file from which `bundle.conf.json` adds them to the installers.
pub fn notices(shell: &Shell) -> Result<PathBuf> {
    const FILE: &str = "target/THIRD-PARTY-NOTICES.txt";
    fs::create_dir_all(shell.path("target"))?;
    shell.run("node", &["xtask/notices.mjs", FILE])?;
    Ok(shell.path(FILE))
}

pub fn package(shell: &Shell, bundles: Option<&str>) -> Result<()> {
    app(shell, Profile::Release)?;
    let usual = match std::env::consts::OS {
        "macos" => "app,dmg",
        "windows" => "nsis,msi",
        _ => "deb,rpm",
    };
    bundle(shell, bundles.unwrap_or(usual))
}

/// Makes installers of the app's binaries in the checkout's `target/release`, without building them.
pub fn bundle(shell: &Shell, bundles: &str) -> Result<()> {
    notices(shell)?;
    if bundles.contains("appimage") {
        system::install(shell, &["librsvg2-dev", "file", "xdg-utils"])?;
    }
    announce(&format!("Packaging: {bundles}"));
    let mut bundle = shell.command("npm", &["exec", "--", "tauri", "bundle", "--bundles", bundles]);
    // The resources aren't in tauri.conf.json, because every build needs the files that it names.
    bundle.args(["--config", "src-tauri/bundle.conf.json"]);
    bundle.env("CARGO_TARGET_DIR", shell.path("target"));
    // The Tauri CLI refuses CI=1: it takes only true or false.
    shell::run(bundle.env("CI", "true"))
}

pub fn types(shell: &Shell) -> Result<()> {
    let cache = Cache::claim(shell, Profile::Debug)?;
    // Selecting what the tests select reuses their build of the dependencies.
    shell::run(cache.cargo("build", &PACKAGES).args(["--bin=sightline-host", "--test=structure"]))?;
    let host = binary_in(&cache, "sightline-host");
    let types = shell.output(host, &["types"]).context("sightline-host printed no types")?;
    Ok(fs::write(shell.path("ui/src/ipc/generated.ts"), types)?)
}
