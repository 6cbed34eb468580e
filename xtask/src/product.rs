//! The binary, the installers and the generated types.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::shell::{self, Shell, announce};
use crate::system;

#[derive(Clone, Copy)]
pub enum Profile {
    Debug,
    Release,
}

/// The app's build script builds the UI.
pub fn app(shell: &Shell, profile: Profile) -> Result<PathBuf> {
    announce("Building Sightline");
    binary(shell, "sightline", "sightline", profile)
}

pub fn binary(shell: &Shell, package: &str, name: &str, profile: Profile) -> Result<PathBuf> {
    let (profile, folder) = match profile {
        Profile::Debug => ("dev", "debug"),
        Profile::Release => ("release", "release"),
    };
    shell.run(
        "cargo",
        &["build", "--locked", "--profile", profile, "--package", package, "--bin", name],
    )?;
    Ok(shell.target.join(folder).join(format!("{name}{EXE_SUFFIX}")))
}

/// The installers carry this file. It is where `bundle.conf.json` expects it.
pub fn notices(shell: &Shell) -> Result<PathBuf> {
    const FILE: &str = "target/THIRD-PARTY-NOTICES.txt";
    fs::create_dir_all(shell.root.join("target"))?;
    shell.run("node", &["xtask/notices.mjs", FILE])?;
    Ok(shell.root.join(FILE))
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

/// Packs the release binary as it is.
pub fn bundle(shell: &Shell, bundles: &str) -> Result<()> {
    notices(shell)?;
    if bundles.contains("appimage") {
        system::install(shell, &["librsvg2-dev", "file", "xdg-utils"])?;
    }
    announce(&format!("Packaging: {bundles}"));
    let mut bundle = shell.command("npm", &["exec", "--", "tauri", "bundle", "--bundles", bundles]);
    // Apart from tauri.conf.json, whose files must all exist for any build.
    bundle.args(["--config", "src-tauri/bundle.conf.json"]);
    // The Tauri CLI refuses CI=1: it takes only true or false.
    shell::run(bundle.env("CI", "true"))
}

pub fn types(shell: &Shell) -> Result<()> {
    let host = binary(shell, "sightline-tests", "test-host", Profile::Debug)?;
    let types = shell.output(host, &["--typescript"]).context("the test host printed no types")?;
    Ok(fs::write(shell.root.join("ui/src/ipc/generated.ts"), types)?)
}
