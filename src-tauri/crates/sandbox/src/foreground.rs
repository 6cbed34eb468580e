//! Runs a process in the place of this one, as a shell's command: with its streams and its signals.

use std::io;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use sightline_exec::{SpawnSpec, Stream};
use tokio_util::sync::CancellationToken;

/// How long a process has to exit after this one was asked to end.
const EXIT_GRACE: Duration = Duration::from_secs(5);

/// Runs `spec`, whose lifetime is `Attached`, and returns its exit status as a shell would give it.
/// From then on, the terminal's signals don't end this process.
pub async fn run_in_foreground(spec: SpawnSpec) -> io::Result<u8> {
    let terminated = CancellationToken::new();
    #[cfg(unix)]
    catch_signals(terminated.clone())?;
    let inherited = || Stream::Handle(Stdio::inherit());
    let mut child = spec.stdin(inherited()).stdout(inherited()).stderr(inherited()).spawn()?;
    if terminated.run_until_cancelled(child.wait()).await.is_none() {
        child.terminate(EXIT_GRACE).await;
    }
    Ok(shell_status(child.wait().await?))
}

/// Ctrl+C and Ctrl+\ reach the process by themselves, and it may go on after them.
#[cfg(unix)]
fn catch_signals(terminated: CancellationToken) -> io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || {
        for _ in signals.forever().filter(|&signal| signal == SIGTERM) {
            terminated.cancel();
        }
    });
    Ok(())
}

pub(crate) fn shell_status(status: ExitStatus) -> u8 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return u8::try_from(128 + signal).unwrap_or(1);
    }
    status.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(1)
}
