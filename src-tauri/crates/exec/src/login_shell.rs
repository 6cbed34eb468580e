//! Asks the user's shell, whichever it is, for the environment after its startup files.

use std::ffi::OsStr;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use process_wrap::tokio::{ChildWrapper, CommandWrap, ProcessSession};
use sightline_locale::Phrase;
use sightline_model::{Error, Result};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};

use crate::environment::Environment;

const TIME_LIMIT: Duration = Duration::from_secs(10);
const MAX_OUTPUT_BYTES: u64 = 8 << 20;

/// A constant that sh, bash, zsh, fish, csh and nu all read alike. The marks set the variables
/// apart from whatever the startup files print.
const SCRIPT: &str =
    "/usr/bin/env -i -0 SIGHTLINE_MARK=1; /usr/bin/env -0; /usr/bin/env -i -0 SIGHTLINE_MARK=1";
const MARK: &[u8] = b"SIGHTLINE_MARK=1\0";

pub(crate) async fn ask(shell: &Path, before: &Environment, home: &Path) -> Result<Environment> {
    let shown = shell.display().to_string();
    let failed =
        |error: io::Error| Error::LoginShellFailed { shell: shown.clone(), cause: error.into() };
    // csh takes -l only as its sole flag.
    let flags: &[&str] = if shown.ends_with("csh") { &["-i", "-c"] } else { &["-l", "-i", "-c"] };
    let mut command = CommandWrap::with_new(shell, |command| {
        command.args(flags).arg(SCRIPT).env_clear().envs(before.variables()).current_dir(home);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    });
    // In our session, an interactive shell would take over the terminal that started the app.
    let mut child = command.wrap(ProcessSession).spawn().map_err(failed)?;

    match tokio::time::timeout(TIME_LIMIT, read_variables(child.as_mut())).await {
        Ok(variables) => variables.map_err(failed),
        Err(_) => {
            let _ = child.start_kill();
            Err(Error::LoginShellTimedOut { shell: shown, seconds: TIME_LIMIT.as_secs() })
        }
    }
}

/// Stops at the second mark: a daemon from a startup file can hold the pipe open for good.
async fn read_variables(shell: &mut dyn ChildWrapper) -> io::Result<Environment> {
    let stdout = shell.stdout().take().ok_or(io::ErrorKind::BrokenPipe)?;
    let mut output = BufReader::new(stdout.take(MAX_OUTPUT_BYTES));
    let mut variables = None;
    let mut record = Vec::new();
    while output.read_until(0, &mut record).await? > 0 {
        if record.ends_with(MARK) {
            if let Some(variables) = variables.replace(Vec::new()) {
                return Ok(variables.into_iter().collect());
            }
        } else if let Some(variables) = &mut variables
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
