//! The handle of a process that was started outside a terminal.

use std::io;
use std::process::{ExitStatus, Output};
use std::time::Duration;

use process_wrap::tokio::ChildWrapper;
use tokio::process::{ChildStderr, ChildStdin, ChildStdout};

/// A started process. Its `Lifetime` decides what dropping this does.
pub struct ChildProcess(Box<dyn ChildWrapper>);

impl ChildProcess {
    pub(crate) fn new(child: Box<dyn ChildWrapper>) -> Self {
        Self(child)
    }

    /// The system's id for the process, or `None` once it has been waited for.
    pub(crate) fn id(&self) -> Option<u32> {
        self.0.id()
    }

    pub(crate) fn take_stdin(&mut self) -> Option<ChildStdin> {
        self.0.stdin().take()
    }

    pub(crate) fn take_stdout(&mut self) -> Option<ChildStdout> {
        self.0.stdout().take()
    }

    pub(crate) fn take_stderr(&mut self) -> Option<ChildStderr> {
        self.0.stderr().take()
    }

    /// Waits for the process itself, and not for its descendants, one of which may be a daemon.
    pub async fn wait(&mut self) -> io::Result<ExitStatus> {
        self.0.inner_mut().wait().await
    }

    /// Waits for the process, and on Windows for everything in its Job object.
    pub(crate) async fn wait_for_job(&mut self) -> io::Result<ExitStatus> {
        self.0.wait().await
    }

    pub(crate) async fn wait_with_output(self) -> io::Result<Output> {
        Box::into_pin(self.0.wait_with_output()).await
    }

    /// Kills the process, together with the process group or the Job object that it leads.
    pub(crate) fn kill(&mut self) {
        // Killing fails only if nothing is left to kill.
        let _ = self.0.start_kill();
    }

    /// Sends SIGTERM, waits up to `grace` for the process to exit, and then kills what is left.
    /// Windows has no such signal, so there the process is killed at once.
    pub async fn terminate(&mut self, grace: Duration) {
        #[cfg(unix)]
        let _ = self.0.signal(signal_hook::consts::SIGTERM);
        let grace = if cfg!(unix) { grace } else { Duration::ZERO };
        let _ = tokio::time::timeout(grace, self.wait()).await;
        self.kill();
    }
}
