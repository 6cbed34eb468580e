//! Runs what the user has asked for, hooks and all, and shows its output as it comes.

use std::ffi::OsStr;
use std::io::Read;
use std::process::Stdio;
use std::time::Duration;

use process_wrap::tokio::CommandWrap;
use sightline_exec::without_colours;
use sightline_model::{Error, Result};
use tokio::process::Command;
use tokio::sync::mpsc;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use crate::program::{Git, failed};

/// A daemon that a hook has started can hold the pipe open for good.
const LAST_WORDS: Duration = Duration::from_millis(500);
/// Git removes its lock files when it is asked to end, and not when it is killed.
const TIME_TO_EXIT: Duration = Duration::from_secs(3);

pub struct Console {
    /// Receives the output as it comes.
    pub on_output: Box<dyn Fn(String) + Send + Sync>,
    pub cancel: CancellationToken,
}

impl Console {
    pub fn say(&self, text: String) {
        (self.on_output)(text);
    }

    /// `name` is what the user knows it by.
    pub async fn run(&self, name: &str, command: Command) -> Result<()> {
        self.run_with_input(name, command, Stdio::null()).await
    }

    pub async fn run_with_input(
        &self,
        name: &str,
        mut command: Command,
        input: Stdio,
    ) -> Result<()> {
        let (mut output, writer) = std::io::pipe().map_err(failed)?;
        command.stdin(input).stdout(writer.try_clone().map_err(failed)?).stderr(writer);
        let not_started = |error: std::io::Error| Error::CommandFailed {
            command: name.into(),
            cause: error.into(),
        };
        let mut child = contained(command).spawn().map_err(not_started)?;

        let (chunks, mut printed) = mpsc::channel::<String>(16);
        std::thread::spawn(move || {
            let (mut bytes, mut decoder) = (vec![0; 64 << 10], encoding_rs::UTF_8.new_decoder());
            while let Ok(length @ 1..) = output.read(&mut bytes) {
                let mut text = String::with_capacity(4 * length + 4);
                let _ = decoder.decode_to_string(&bytes[..length], &mut text, false);
                if chunks.blocking_send(without_colours(&text.replace('\r', "\n"))).is_err() {
                    return;
                }
            }
        });
        let status = loop {
            tokio::select! {
                Some(text) = printed.recv() => self.say(text),
                status = child.inner_mut().wait() => break status.map_err(not_started)?,
                () = self.cancel.cancelled() => {
                    #[cfg(unix)]
                    let _ = child.signal(signal_hook::consts::SIGTERM);
                    let _ = timeout(if cfg!(unix) { TIME_TO_EXIT } else { Duration::ZERO }, child.inner_mut().wait()).await;
                    let _ = child.start_kill();
                    return Err(Error::Cancelled);
                }
            }
        };
        let rest = async {
            while let Some(text) = printed.recv().await {
                self.say(text);
            }
        };
        let _ = timeout(LAST_WORDS, rest).await;
        match status.success() {
            true => Ok(()),
            false => {
                Err(Error::CommandFailed { command: name.into(), cause: status.to_string().into() })
            }
        }
    }
}

impl Git {
    pub(crate) async fn run(
        &self,
        console: &Console,
        args: &[&(dyn AsRef<OsStr> + Sync)],
    ) -> Result<()> {
        let mut git = self.command();
        git.args(args.iter().map(|it| it.as_ref()));
        let verb = args.first().map(|it| it.as_ref().to_string_lossy()).unwrap_or_default();
        console.run(&format!("git {verb}"), git).await
    }
}

/// So that Cancel reaches all of it. Without a terminal, nothing in it can wait for a password there.
fn contained(command: Command) -> CommandWrap {
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::tokio::ProcessSession);
    #[cfg(windows)]
    command
        .wrap(process_wrap::tokio::CreationFlags(
            windows::Win32::System::Threading::CREATE_NO_WINDOW.0,
        ))
        .wrap(process_wrap::tokio::JobObject);
    command
}
