//! Builds the UI, which Tauri then embeds, so that a plain `cargo install` gives a whole program.

use std::path::Path;
use std::process::{Command, ExitCode};

const UI_SOURCES: [&str; 5] =
    ["ui/src", "ui/index.html", "ui/vite.config.ts", "locales", "package-lock.json"];
const OLDEST_NODE: (u32, u32) = (20, 19);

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
    let npm = which::which("npm").ok().filter(|_| node_version() >= Some(OLDEST_NODE)).ok_or(format!(
        "Sightline's UI is built with Node.js {major}.{minor} or later and npm (the packages nodejs \
         and npm), which are not both on PATH. Install them, then try again."
    ))?;
    let run = |args: &[&str]| match Command::new(&npm).args(args).current_dir(root).status() {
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

fn node_version() -> Option<(u32, u32)> {
    let output = Command::new(which::which("node").ok()?).arg("--version").output().ok()?;
    let version = String::from_utf8(output.stdout).ok()?;
    let mut numbers = version.trim_start_matches('v').split('.').map(str::parse);
    Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
}
