//! Runs a job that the user has asked for, hooks and all, and shows its output as it comes.

use std::ffi::OsStr;
use std::io::{self, PipeReader, Read};
use std::time::Duration;

use sightline_exec::{Lifetime, SpawnSpec, Stream, strip_escapes};
use sightline_model::{Cause, Error, Result};
use tokio::sync::mpsc;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use crate::cli::{GitCli, git_error};

/// A job has a session of its own, so that Cancel reaches all its processes, and none of them has a
/// terminal at which to wait for a password.
pub(crate) const JOB_LIFETIME: Lifetime = Lifetime::OwnSession;

/// How long the rest of the output is waited for. A daemon that a hook has started can hold the
/// pipe open for good.
const DRAIN_TIMEOUT: Duration = Duration::from_millis(500);
/// How long a cancelled job has to exit. Git removes its lock files on SIGTERM, and not when killed.
const EXIT_GRACE: Duration = Duration::from_secs(3);

/// Where a job's output goes, and how the user cancels the job.
pub struct Console {
    /// Receives the output as it comes.
    pub on_output: Box<dyn Fn(String) + Send + Sync>,
    pub cancel: CancellationToken,
}

impl Console {
    pub fn print(&self, text: String) {
        (self.on_output)(text);
    }

    /// Runs git as a job. The first argument is git's subcommand.
    pub(crate) async fn run_git(&self, git: &GitCli, args: &[impl AsRef<OsStr>]) -> Result<()> {
        let subcommand = args.first().map(|it| it.as_ref().to_string_lossy()).unwrap_or_default();
        self.run(&format!("git {subcommand}"), git.spawn_spec(JOB_LIFETIME).args(args)).await
    }

    /// Runs `spec`, whose lifetime is [`JOB_LIFETIME`], to its end. An error calls the job `name`.
    #[tracing::instrument(name = "git_job", skip_all)]
    pub(crate) async fn run(&self, name: &str, spec: SpawnSpec) -> Result<()> {
        let job_error = |cause: Cause| Error::CommandFailed { command: name.into(), cause };
        // One pipe for stdout and stderr keeps their lines in order.
        let (reader, writer) = io::pipe().map_err(git_error)?;
        let stdout = Stream::Handle(writer.try_clone().map_err(git_error)?.into());
        let spec = spec.stdout(stdout).stderr(Stream::Handle(writer.into()));
        let mut child = spec.spawn().map_err(|error| job_error(error.into()))?;

        let mut output = read_in_thread(reader);
        let status = loop {
            tokio::select! {
                Some(text) = output.recv() => self.print(text),
                status = child.wait() => break status.map_err(|error| job_error(error.into()))?,
                () = self.cancel.cancelled() => {
                    child.terminate(EXIT_GRACE).await;
                    return Err(Error::Cancelled);
                }
            }
        };
        let drain = async {
            while let Some(text) = output.recv().await {
                self.print(text);
            }
        };
        let _ = timeout(DRAIN_TIMEOUT, drain).await;
        if status.success() { Ok(()) } else { Err(job_error(status.to_string().into())) }
    }
}

/// Reads the pipe as plain text, in which each update of a progress line is a line of its own.
fn read_in_thread(mut reader: PipeReader) -> mpsc::Receiver<String> {
    let (sender, receiver) = mpsc::channel(16);
    std::thread::spawn(move || {
        let mut bytes = vec![0; 64 << 10];
        let mut decoder = encoding_rs::UTF_8.new_decoder();
        while let Ok(length @ 1..) = reader.read(&mut bytes) {
            // With this capacity the decoder always takes the whole input.
            let mut text = String::with_capacity(4 * length + 4);
            let _ = decoder.decode_to_string(&bytes[..length], &mut text, false);
            if sender.blocking_send(strip_escapes(&text.replace('\r', "\n"))).is_err() {
                return;
            }
        }
    });
    receiver
}
