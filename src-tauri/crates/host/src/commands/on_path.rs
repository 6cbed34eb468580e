//! The `sightline` command, for installations that don't put it on PATH themselves.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use sightline_model::{Error, OsPath, Result};
use sightline_support::blocking;
use ts_rs::TS;

use crate::app::Core;

/// Tells our script from a file of the user's, which is never replaced.
const MARK: &str = "Written by Sightline.";

#[derive(Debug, Serialize, TS)]
pub struct AddedCommand {
    pub folder: OsPath,
    pub on_path: bool,
}

impl Core {
    /// A script and not a link: macOS finds the app's bundle by the path that it was started by.
    pub async fn add_command(&self) -> Result<AddedCommand> {
        let config = &self.config;
        let variable = |name| std::env::var_os(name).map(PathBuf::from);
        // An AppImage is mounted somewhere new at each start.
        let inside_image = variable("APPDIR").is_some_and(|it| config.supervisor.starts_with(it));
        let program = variable("APPIMAGE").filter(|_| inside_image);
        let program = program.as_ref().unwrap_or(&config.supervisor).to_string_lossy();
        let (folder, name, script) = if cfg!(windows) {
            let local = config.environment.get("LOCALAPPDATA");
            let local = local.map_or(config.home.join(r"AppData\Local"), PathBuf::from);
            let program = program.replace('%', "%%");
            // The code page, because cmd would read the program's path in the system's own.
            let page = if program.is_ascii() { "" } else { "@chcp 65001 >nul\r\n" };
            let script = format!("@rem {MARK}\r\n{page}@\"{program}\" %*\r\n");
            (local.join(r"Microsoft\WindowsApps"), "sightline.cmd", script)
        } else {
            let program = shlex::try_quote(&program)
                .map_err(Error::file_failed("read", &config.supervisor))?;
            let script = format!("#!/bin/sh\n# {MARK}\nexec {program} \"$@\"\n");
            (config.home.join(".local/bin"), "sightline", script)
        };
        let file = folder.join(name);
        blocking(move || match write(&file, &script) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                Err(Error::EntryExists { path: file.display().to_string() })
            }
            written => written.map_err(Error::file_failed("create", &file)),
        })
        .await?;
        let on_path =
            std::env::split_paths(&self.launcher.survey().await.path).any(|it| it == folder);
        Ok(AddedCommand { folder: OsPath(folder), on_path })
    }
}

fn write(file: &Path, script: &str) -> io::Result<()> {
    file.parent().map_or(Ok(()), fs::create_dir_all)?;
    if fs::read_to_string(file).is_ok_and(|it| it.contains(MARK)) {
        fs::remove_file(file)?;
    }
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o755);
    options.write(true).create_new(true).open(file)?.write_all(script.as_bytes())
}
