//! An agent's process tree, which never outlives its stdin.
//!
//! On Unix the supervisor sees to that. On Windows a Job object does, which the system closes
//! with the app.

use std::io;
use std::path::Path;
use std::pin::Pin;
use std::process::{ExitStatus, Stdio};
use std::task::{Context, Poll};

use process_wrap::tokio::CommandWrap;
use tokio::io::{AsyncRead, AsyncWrite, DuplexStream};
use tokio::task::JoinHandle;
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::environment::Environment;
use crate::supervisor::{COMMAND_FLAG, FLAG};

/// The right to run a process for one thread. It is held until that process has gone, so that two
/// never work on one session.
pub type Lease = tokio::sync::OwnedMutexGuard<()>;

type Input = Box<dyn AsyncWrite + Send + Unpin>;
type Output = Box<dyn AsyncRead + Send + Unpin>;
type Exit = JoinHandle<io::Result<ExitStatus>>;

const PIPE_BYTES: usize = 64 << 10;

pub struct Process {
    /// `None` for the built-in agent.
    pub id: Option<u32>,
    pub stdin: Input,
    pub stdout: Output,
    pub stderr: Output,
    pub exit: Exit,
    _wanted: DropGuard,
}

/// A stdin whose end is the process's on Windows too.
struct Lifeline {
    stdin: Input,
    _wanted: DropGuard,
}

impl Process {
    pub fn start(
        supervisor: &Path,
        program: &Path,
        args: &[String],
        environment: &Environment,
        folder: &Path,
        lease: Option<Lease>,
    ) -> io::Result<Self> {
        Self::spawn(contained(supervisor, FLAG, program), args, environment, folder, lease)
    }

    /// One that reads no input.
    pub fn start_command(
        supervisor: &Path,
        program: &Path,
        args: &[String],
        environment: &Environment,
        folder: &Path,
    ) -> io::Result<Self> {
        let command = contained(supervisor, COMMAND_FLAG, program);
        let mut process = Self::spawn(command, args, environment, folder, None)?;
        if cfg!(windows) {
            process.stdin = Box::new(tokio::io::sink());
        }
        Ok(process)
    }

    /// Runs `serve` as a task behind pipes in memory, which is how the built-in agent runs.
    pub fn in_task<Served: Future<Output = ()> + Send + 'static>(
        lease: Lease,
        serve: impl FnOnce(DuplexStream, DuplexStream) -> Served,
    ) -> Self {
        let ((stdin, input), (output, stdout)) =
            (tokio::io::duplex(PIPE_BYTES), tokio::io::duplex(PIPE_BYTES));
        let served = serve(input, output);
        let exit = tokio::spawn(async move {
            served.await;
            drop(lease);
            Ok(ExitStatus::default())
        });
        Self {
            id: None,
            stdin: Box::new(stdin),
            stdout: Box::new(stdout),
            stderr: Box::new(tokio::io::empty()),
            exit,
            _wanted: CancellationToken::new().drop_guard(),
        }
    }

    /// Dropping the first ends it.
    pub fn into_parts(self) -> (Input, Output, Output, Exit) {
        let Self { stdin, stdout, stderr, exit, _wanted, .. } = self;
        (Box::new(Lifeline { stdin, _wanted }), stdout, stderr, exit)
    }

    fn spawn(
        mut command: CommandWrap,
        args: &[String],
        environment: &Environment,
        folder: &Path,
        lease: Option<Lease>,
    ) -> io::Result<Self> {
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
        let (id, unwanted) = (child.id(), CancellationToken::new());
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
        let (stdin, stdout, stderr) = (Box::new(stdin), Box::new(stdout), Box::new(stderr));
        Ok(Self { id, stdin, stdout, stderr, exit, _wanted })
    }
}

impl AsyncWrite for Lifeline {
    fn poll_write(
        mut self: Pin<&mut Self>,
        task: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stdin).poll_write(task, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, task: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stdin).poll_flush(task)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, task: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stdin).poll_shutdown(task)
    }
}

#[cfg(unix)]
fn contained(supervisor: &Path, flag: &str, program: &Path) -> CommandWrap {
    use crate::supervisor::NAME;

    let mut command = CommandWrap::with_new(supervisor, |command| {
        command.arg0(NAME).arg(flag).arg(program);
    });
    // Out of reach of a Ctrl+C or a hang-up that is meant for the app.
    command.wrap(process_wrap::tokio::ProcessSession);
    command
}

#[cfg(windows)]
fn contained(_supervisor: &Path, _flag: &str, program: &Path) -> CommandWrap {
    use process_wrap::tokio::{CreationFlags, JobObject, KillOnDrop};
    use windows::Win32::System::Threading::CREATE_NO_WINDOW;

    // The standard library runs a .cmd file through cmd.exe, quoting its arguments for that.
    let mut command = CommandWrap::with_new(program, |_| {});
    command.wrap(CreationFlags(CREATE_NO_WINDOW.0)).wrap(KillOnDrop).wrap(JobObject);
    command
}
