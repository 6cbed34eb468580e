//! Builds the UI, which Tauri then embeds, so that a plain `cargo install` gives a whole program.

#![expect(clippy::disallowed_methods, reason = "npm runs while the app is built, not in the app")]

use std::path::Path;
use std::process::{Command, ExitCode};

use tauri_build::{AppManifest, Attributes};

/// What the UI is built from, relative to the top of the checkout.
const UI_SOURCES: [&str; 7] = [
    "locales",
    "package-lock.json",
    "ui/index.html",
    "ui/src",
    "ui/svelte.config.js",
    "ui/tsconfig.json",
    "ui/vite.config.ts",
];
/// The oldest Node.js that Vite runs on, as its major and minor version.
const OLDEST_NODE: (u32, u32) = (20, 19);

fn main() -> ExitCode {
    match build_ui(Path::new("..")).and_then(|()| build_tauri()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            println!("cargo::error={}", message.replace('\n', " "));
            ExitCode::FAILURE
        }
    }
}

/// Runs Tauri's own build with an app manifest. Without one, Tauri lets any local page in any
/// webview call the app's commands, whatever the capabilities in `tauri.conf.json` say.
fn build_tauri() -> Result<(), String> {
    println!("cargo::rerun-if-changed=permissions.toml");
    let manifest = AppManifest::new().permissions_path_pattern("permissions.toml");
    tauri_build::try_build(Attributes::new().app_manifest(manifest))
        .map_err(|error| format!("{error:#}"))
}

fn build_ui(checkout: &Path) -> Result<(), String> {
    for source in UI_SOURCES {
        println!("cargo::rerun-if-changed=../{source}");
    }
    check_node()?;
    // The checkout of `cargo install --git` has no packages yet. npm writes this file last, so it is
    // also missing after an install that was cut short.
    if !checkout.join("node_modules/.package-lock.json").exists() {
        run_npm(checkout, &["ci", "--omit=dev"])?;
    }
    run_npm(checkout, &["run", "build"])
}

fn check_node() -> Result<(), String> {
    let found = match node_version() {
        Some(version) if version >= OLDEST_NODE => return Ok(()),
        Some((major, minor)) => format!("the one on PATH is {major}.{minor}"),
        None => "there is none on PATH".to_owned(),
    };
    let (major, minor) = OLDEST_NODE;
    Err(format!(
        "Sightline's UI is built with Node.js {major}.{minor} or later, and {found}. Install the \
         packages nodejs and npm, or a release from https://nodejs.org if those are too old."
    ))
}

fn node_version() -> Option<(u32, u32)> {
    let output = Command::new(which::which("node").ok()?).arg("--version").output().ok()?;
    let version = String::from_utf8(output.stdout).ok()?;
    let mut numbers = version.trim_start_matches('v').split('.').map(str::parse);
    Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
}

fn run_npm(folder: &Path, args: &[&str]) -> Result<(), String> {
    // On Windows npm is a script, which `Command` doesn't find by its bare name.
    let npm = which::which("npm")
        .map_err(|_| "Sightline's UI is built with npm, which is not on PATH. Install it first.")?;
    match Command::new(&npm).args(args).current_dir(folder).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("`npm {}` failed ({status}).", args.join(" "))),
        Err(error) => Err(format!("Can't run {}: {error}", npm.display())),
    }
}
