//! Asks the user's shell, whichever it is, for the environment after its startup files.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::time::Duration;
use std::{env, io};

use sightline_locale::Phrase;
use sightline_model::{Error, Result};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};

use crate::child::ChildProcess;
use crate::environment::Environment;
use crate::spawn_spec::{Lifetime, SpawnSpec, Stream};

const TIME_LIMIT: Duration = Duration::from_secs(10);
const MAX_OUTPUT_BYTES: u64 = 8 << 20;

/// A script that sh, bash, zsh, fish, csh and nu all read alike. It prints the variables between two
/// markers, which set them apart from whatever the startup files print.
const SCRIPT: &str =
    "/usr/bin/env -i -0 SIGHTLINE_MARK=1; /usr/bin/env -0; /usr/bin/env -i -0 SIGHTLINE_MARK=1";
const MARKER: &[u8] = b"SIGHTLINE_MARK=1\0";

/// The variables that describe the login shell's own process, and no other.
const SHELL_STATE: [&str; 4] = ["PWD", "OLDPWD", "SHLVL", "_"];

/// Returns what the login shell makes of `inherited`, or `inherited` itself if that names no shell.
#[tracing::instrument(name = "login_shell", skip_all)]
pub(crate) async fn environment(inherited: &Environment, home: &Path) -> Result<Environment> {
    let Some(shell) = inherited.get("SHELL").filter(|shell| !shell.is_empty()) else {
        return Ok(inherited.clone());
    };
    let mut environment = run_shell(shell.as_ref(), inherited, home).await?;
    for name in SHELL_STATE {
        environment.remove(name);
    }

    // /etc/profile often starts PATH afresh, which would lose what a terminal had added.
    let mut folders: Vec<_> =
        env::split_paths(environment.get("PATH").unwrap_or_default()).collect();
    for folder in env::split_paths(&inherited.search_path()) {
        if !folders.contains(&folder) {
            folders.push(folder);
        }
    }
    folders.retain(|folder| !folder.as_os_str().is_empty());
    environment.set("PATH", &env::join_paths(folders).unwrap_or_default());
    Ok(environment)
}

async fn run_shell(shell: &Path, inherited: &Environment, home: &Path) -> Result<Environment> {
    let name = shell.display().to_string();
    let failed =
        |error: io::Error| Error::LoginShellFailed { shell: name.clone(), cause: error.into() };
    // csh takes -l only as its sole flag.
    let flags: &[&str] = if name.ends_with("csh") { &["-i", "-c"] } else { &["-l", "-i", "-c"] };
    // In the host's session, an interactive shell would take over the terminal that started the host.
    let spec = SpawnSpec::new(shell, inherited, home, Lifetime::OwnSession);
    let mut child = spec.args(flags).arg(SCRIPT).stdout(Stream::Piped).spawn().map_err(failed)?;

    match tokio::time::timeout(TIME_LIMIT, read_variables(&mut child)).await {
        Ok(variables) => variables.map_err(failed),
        Err(_) => {
            child.kill();
            Err(Error::LoginShellTimedOut { shell: name, seconds: TIME_LIMIT.as_secs() })
        }
    }
}

/// Reads up to the second marker, because a daemon from a startup file can hold the pipe open for good.
async fn read_variables(shell: &mut ChildProcess) -> io::Result<Environment> {
    let stdout = shell.take_stdout().ok_or(io::ErrorKind::BrokenPipe)?;
    let mut output = BufReader::new(stdout.take(MAX_OUTPUT_BYTES));
    let mut variables = Vec::new();
    let mut is_past_marker = false;
    let mut record = Vec::new();
    while output.read_until(0, &mut record).await? > 0 {
        if record.ends_with(MARKER) {
            if is_past_marker {
                return Ok(variables.into_iter().collect());
            }
            is_past_marker = true;
        } else if is_past_marker
            && let Some(equals) = record.iter().position(|&byte| byte == b'=')
            && let Some(value) = record[equals + 1..].strip_suffix(b"\0")
        {
            let text = |bytes| OsStr::from_bytes(bytes).to_owned();
            variables.push((text(&record[..equals]), text(value)));
        }
        record.clear();
    }
    Err(io::Error::other(Phrase::new("cause-shell-ended")))
}
