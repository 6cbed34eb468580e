//! A supervised process that the host talks to over pipes, and that never outlives its stdin.

use std::io;
use std::pin::Pin;
use std::process::ExitStatus;
use std::task::{Context, Poll};

use tokio::io::{AsyncRead, AsyncWrite, DuplexStream};
use tokio::task::JoinHandle;
use tokio_util::sync::{CancellationToken, DropGuard};
use tracing::Instrument;

use crate::spawn_spec::{SpawnSpec, Stream};

/// The right to run a process for one thread. It is held until the process has exited, so that two
/// processes never work on one session.
pub type Lease = tokio::sync::OwnedMutexGuard<()>;

type Writer = Box<dyn AsyncWrite + Send + Unpin>;
type Reader = Box<dyn AsyncRead + Send + Unpin>;
type Exit = JoinHandle<io::Result<ExitStatus>>;

/// The capacity of an in-memory pipe.
const PIPE_BYTES: usize = 64 << 10;

/// The pipes and the exit status of a running process. Dropping this ends the process's tree.
pub struct PipedProcess {
    /// The system's id for the process, or `None` if it is a task inside the host.
    pub id: Option<u32>,
    pub stdin: Writer,
    pub stdout: Reader,
    pub stderr: Reader,
    pub exit: Exit,
    /// Kills the process on Windows, where no supervisor watches its stdin.
    _kill_guard: DropGuard,
}

/// A stdin that ends its process when it is dropped, on Windows too.
struct GuardedStdin {
    stdin: Writer,
    _kill_guard: DropGuard,
}

impl PipedProcess {
    /// Starts `spec`, whose lifetime is `Supervised`, with pipes for its stdout and stderr. If the
    /// spec's stdin is not piped, what is written to `stdin` is discarded.
    pub fn start(spec: SpawnSpec, lease: Option<Lease>) -> io::Result<Self> {
        let mut child = spec.stdout(Stream::Piped).stderr(Stream::Piped).spawn()?;
        let id = child.id();
        let stdin: Writer = match child.take_stdin() {
            Some(pipe) => Box::new(pipe),
            None => Box::new(tokio::io::sink()),
        };
        let stdout = Box::new(child.take_stdout().ok_or(io::ErrorKind::BrokenPipe)?);
        let stderr = Box::new(child.take_stderr().ok_or(io::ErrorKind::BrokenPipe)?);

        let dropped = CancellationToken::new();
        let _kill_guard = dropped.clone().drop_guard();
        let wait_for_exit = async move {
            dropped.run_until_cancelled(child.wait()).await;
            if cfg!(windows) {
                // Descendants that are left would hold the pipes open.
                child.kill();
            }
            let status = child.wait().await;
            tracing::debug!(?status, "the process exited");
            drop(lease);
            status
        };
        let exit = tokio::spawn(wait_for_exit.instrument(tracing::info_span!("process", id)));
        Ok(Self { id, stdin, stdout, stderr, exit, _kill_guard })
    }

    /// Runs `serve` as a task behind in-memory pipes, which is how the built-in agent runs.
    pub fn in_task<Served: Future<Output = ()> + Send + 'static>(
        lease: Lease,
        serve: impl FnOnce(DuplexStream, DuplexStream) -> Served,
    ) -> Self {
        let (stdin, task_input) = tokio::io::duplex(PIPE_BYTES);
        let (task_output, stdout) = tokio::io::duplex(PIPE_BYTES);
        let served = serve(task_input, task_output).in_current_span();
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
            _kill_guard: CancellationToken::new().drop_guard(),
        }
    }

    /// Returns stdin, stdout, stderr and the exit status. Dropping that stdin ends the process.
    pub fn into_parts(self) -> (Writer, Reader, Reader, Exit) {
        let Self { stdin, stdout, stderr, exit, _kill_guard, .. } = self;
        (Box::new(GuardedStdin { stdin, _kill_guard }), stdout, stderr, exit)
    }
}

impl AsyncWrite for GuardedStdin {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stdin).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stdin).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stdin).poll_shutdown(context)
    }
}
