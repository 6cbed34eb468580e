//! Writes the `sightline` script, for installations that don't put the program on PATH themselves.
//!
//! A link wouldn't do, because macOS finds the app's bundle by the path that it was started by.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use sightline_model::{Error, OsPath, Result};
use sightline_protocol::AddedCommand;
use sightline_support::blocking;

use crate::config::Config;
use crate::host::Host;

/// The comment that tells Sightline's script from a file of the user's, which is never replaced.
const MARKER: &str = "Written by Sightline.";

struct PathScript {
    folder: PathBuf,
    name: &'static str,
    text: String,
}

pub async fn install(host: &Host) -> Result<AddedCommand> {
    let config = host.config();
    let program = program_path(config);
    let PathScript { folder, name, text } = if cfg!(windows) {
        batch_script(config, &program)
    } else {
        shell_script(config, &program)?
    };
    let file = folder.join(name);
    blocking(move || match write_script(&file, &text) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            Err(Error::EntryExists { path: file.display().to_string() })
        }
        written => written.map_err(Error::file_failed("create", &file)),
    })
    .await?;
    let search_path = host.launcher().survey().await.path;
    let on_path = std::env::split_paths(&search_path).any(|entry| entry == folder);
    Ok(AddedCommand { folder: OsPath(folder), on_path })
}

/// The path that starts this program. An AppImage is mounted somewhere new at each start, so for
/// one of those it is the image's own path.
fn program_path(config: &Config) -> PathBuf {
    let variable = |name| std::env::var_os(name).map(PathBuf::from);
    match (variable("APPDIR"), variable("APPIMAGE")) {
        (Some(mount), Some(image)) if config.supervisor.starts_with(&mount) => image,
        _ => config.supervisor.clone(),
    }
}

fn batch_script(config: &Config, program: &Path) -> PathScript {
    let local = config.environment.get("LOCALAPPDATA");
    let local = local.map_or(config.home.join(r"AppData\Local"), PathBuf::from);
    let program = program.to_string_lossy().replace('%', "%%");
    // Without this line, cmd would read the program's path in the system's code page.
    let use_utf8 = if program.is_ascii() { "" } else { "@chcp 65001 >nul\r\n" };
    PathScript {
        folder: local.join(r"Microsoft\WindowsApps"),
        name: "sightline.cmd",
        text: format!("@rem {MARKER}\r\n{use_utf8}@\"{program}\" %*\r\n"),
    }
}

fn shell_script(config: &Config, program: &Path) -> Result<PathScript> {
    let text = program.to_string_lossy();
    let quoted = shlex::try_quote(&text).map_err(Error::file_failed("read", program))?;
    Ok(PathScript {
        folder: config.home.join(".local/bin"),
        name: "sightline",
        text: format!("#!/bin/sh\n# {MARKER}\nexec {quoted} \"$@\"\n"),
    })
}

fn write_script(file: &Path, text: &str) -> io::Result<()> {
    if let Some(folder) = file.parent() {
        fs::create_dir_all(folder)?;
    }
    if fs::read_to_string(file).is_ok_and(|existing| existing.contains(MARKER)) {
        fs::remove_file(file)?;
    }
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o755);
    options.write(true).create_new(true).open(file)?.write_all(text.as_bytes())
}
