//! `cargo xtask run --demo`: an ordinary start, whose settings name the tests' scripted agent.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::product::{self, Profile};
use crate::shell::{Shell, announce};

/// Sets up `target/demo`, and returns the app's arguments. Chats from an earlier run are kept.
pub fn prepare(shell: &Shell) -> Result<[OsString; 3]> {
    announce("Building the scripted agent");
    let agent = product::binary(shell, "sightline-tests", "scripted-agent", Profile::Debug)?;
    let (source, demo) = (shell.root.join("tests/demo"), shell.target.join("demo"));
    let (project, data) = (demo.join("storefront"), demo.join("data"));
    if !project.exists() {
        copy(&source.join("storefront"), &project)?;
    }
    let quoted = |path: &Path| toml_writer::ToTomlValue::to_toml_value(&*path.to_string_lossy());
    let settings = format!(
        "default_agent = \"scripted\"\n\n[agents.scripted]\nname = \"Scripted demo\"\ncommand = {}\nargs = [{}]\n",
        quoted(&agent),
        quoted(&source.join("script.json")),
    );
    fs::create_dir_all(&data)?;
    fs::write(data.join("settings.toml"), settings)?;
    Ok(["--data-dir".into(), data.into(), project.into()])
}

fn copy(from: &Path, to: &Path) -> Result<()> {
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
