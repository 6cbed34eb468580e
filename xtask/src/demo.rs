//! `cargo xtask run --demo`: an ordinary start, whose settings give the built-in agent a scripted model.

use std::ffi::OsString;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Stdio};

use anyhow::{Context, Result};

use crate::shell::{Shell, announce};

/// Sets up `target/demo`, and returns the app's arguments and the model, which serves until it is
/// dropped. Chats from an earlier run are kept.
pub fn prepare(shell: &Shell) -> Result<([OsString; 3], Child)> {
    let source = shell.path("tests/demo");
    let project = shell.path("target/demo/storefront");
    let data = shell.path("target/demo/data");
    if !project.exists() {
        copy_folder(&source.join("storefront"), &project)?;
    }
    fs::create_dir_all(project.join(".sightline"))?;
    fs::copy(shell.path("docs/examples/project.toml"), project.join(".sightline/project.toml"))?;
    fs::copy(source.join("check.mjs"), project.join("check.mjs"))?;

    announce("Starting the scripted model");
    let mut model = shell.command("node", &["tests/demo/model.mjs"]);
    let mut model = model.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let address = model.stdout.as_mut().and_then(|stdout| BufReader::new(stdout).lines().next());
    let address = address.context("the scripted model didn't start")??;
    let settings = fs::read_to_string(source.join("settings.toml"))?;
    fs::create_dir_all(&data)?;
    fs::write(data.join("settings.toml"), settings.replace("ADDRESS", &address))?;
    Ok((["--data-dir".into(), data.into(), project.into()], model))
}

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    for entry in walkdir::WalkDir::new(from) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else {
            fs::copy(entry.path(), copy)?;
        }
    }
    Ok(())
}
