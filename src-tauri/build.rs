//! Builds the UI, which Tauri then embeds, so that a plain `cargo install` gives a whole program.

use std::path::Path;
use std::process::{Command, ExitCode};

const UI_SOURCES: [&str; 5] =
    ["ui/src", "ui/index.html", "ui/vite.config.ts", "locales", "package-lock.json"];
const OLDEST_NODE: (u32, u32) = (20, 19);
const PINNED_NODE: &str = include_str!("../.node-version").trim_ascii();

fn main() -> ExitCode {
    for source in UI_SOURCES {
        println!("cargo::rerun-if-changed=../{source}");
    }
    if let Err(message) = build_ui(Path::new("..")) {
        println!("cargo::error={message}");
        return ExitCode::FAILURE;
    }
    tauri_build::build();
    ExitCode::SUCCESS
}

fn build_ui(root: &Path) -> Result<(), String> {
    let (major, minor) = OLDEST_NODE;
    let (npm, through) = which::which("npm").ok().zip(way_to_recent_node()).ok_or(format!(
        "Sightline's UI is built with Node.js {major}.{minor} or later and npm (the packages nodejs \
         and npm), which are not both on PATH. Install them, then try again."
    ))?;
    let run = |args: &[&str]| match Command::new(&npm)
        .args(&through)
        .args(args)
        .current_dir(root)
        .status()
    {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("`npm {}` failed ({status}).", args.join(" "))),
        Err(error) => Err(format!("Can't run {}: {error}", npm.display())),
    };
    // npm writes this file last, so it is missing after an install that was cut short.
    if !root.join("node_modules/.package-lock.json").exists() {
        run(&["ci", "--omit=dev"])?;
    }
    run(&["run", "build"])
}

/// What goes before npm's arguments. A distribution's Node may be too old to build with, but its
/// npm can run a command with a newer one from its cache.
fn way_to_recent_node() -> Option<Vec<String>> {
    if node_version()? >= OLDEST_NODE {
        return Some(Vec::new());
    }
    let processor = if cfg!(target_arch = "aarch64") { "arm64" } else { "x64" };
    let package = format!("--package=node-linux-{processor}@{PINNED_NODE}");
    cfg!(target_os = "linux")
        .then(|| ["exec", "--yes", &package, "--", "npm"].map(String::from).into())
}

fn node_version() -> Option<(u32, u32)> {
    let output = Command::new(which::which("node").ok()?).arg("--version").output().ok()?;
    let version = String::from_utf8(output.stdout).ok()?;
    let mut numbers = version.trim_start_matches('v').split('.').map(str::parse);
    Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
}
