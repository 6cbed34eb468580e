//! An agent's process tree, which never outlives its stdin.
//!
//! On Unix the supervisor sees to that. On Windows a Job object does, which the system closes
//! with the app.

use std::io;
use std::path::Path;
use std::process::{ExitStatus, Stdio};

use process_wrap::tokio::CommandWrap;
use tokio::process::{ChildStderr, ChildStdin, ChildStdout};
use tokio::task::JoinHandle;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::Environment;

/// The right to run a process for one thread. It is held until that process has gone, so that two
/// never work on one session.
pub type Lease = tokio::sync::OwnedMutexGuard<()>;

pub(super) struct Process {
    pub id: u32,
    pub stdin: ChildStdin,
    pub stdout: ChildStdout,
    pub stderr: ChildStderr,
    pub exit: JoinHandle<io::Result<ExitStatus>>,
    _wanted: DropGuard,
}

impl Process {
    pub fn start(
        supervisor: &Path,
        program: &Path,
        args: &[String],
        environment: &Environment,
        folder: &Path,
        lease: Lease,
    ) -> io::Result<Self> {
        let mut command = contained(supervisor, program);
        command
            .command_mut()
            .args(args)
            .env_clear()
            .envs(environment.variables())
            .env("PWD", folder)
            .current_dir(folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn()?;
        let pipes = (child.stdin().take(), child.stdout().take(), child.stderr().take());
        let (Some(stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let (id, unwanted) = (child.id().unwrap_or_default(), CancellationToken::new());
        let _wanted = unwanted.clone().drop_guard();
        let exit = tokio::spawn(async move {
            unwanted.run_until_cancelled(child.inner_mut().wait()).await;
            if cfg!(windows) {
                // Children that are left would hold the pipes open.
                let _ = child.start_kill();
            }
            let status = child.inner_mut().wait().await;
            drop(lease);
            status
        });
        Ok(Self { id, stdin, stdout, stderr, exit, _wanted })
    }
}

#[cfg(unix)]
fn contained(supervisor: &Path, program: &Path) -> CommandWrap {
    use super::supervisor::{FLAG, NAME};

    let mut command = CommandWrap::with_new(supervisor, |command| {
        command.arg0(NAME).arg(FLAG).arg(program);
    });
    // Out of reach of a Ctrl+C or a hang-up that is meant for the app.
    command.wrap(process_wrap::tokio::ProcessSession);
    command
}

#[cfg(windows)]
fn contained(_supervisor: &Path, program: &Path) -> CommandWrap {
    use process_wrap::tokio::{CreationFlags, JobObject, KillOnDrop};
    use windows::Win32::System::Threading::CREATE_NO_WINDOW;

    // The standard library runs a .cmd file through cmd.exe, quoting its arguments for that.
    let mut command = CommandWrap::with_new(program, |_| {});
    command.wrap(CreationFlags(CREATE_NO_WINDOW.0)).wrap(KillOnDrop).wrap(JobObject);
    command
}
