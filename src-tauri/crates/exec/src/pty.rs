//! One running terminal. Dropping it hangs up, as closing a terminal's window does.

use std::io::Write;
use std::sync::{Arc, mpsc as std_mpsc};
use std::thread;
use std::time::Duration;

use portable_pty::{CommandBuilder, MasterPty, PtySize, native_pty_system};
use serde::Deserialize;
use sightline_model::{Error, Result};
use sightline_support::blocking;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::{sleep, timeout};
use ts_rs::TS;

use crate::process::Lease;
use crate::terminal_output::{Output, Scrollback};

/// Output is gathered for this long between two deliveries.
const PACE: Duration = Duration::from_millis(8);
const TIME_FOR_LAST_OUTPUT: Duration = Duration::from_millis(300);
/// Longer than the supervisor takes.
const TIME_TO_HANG_UP: Duration = Duration::from_secs(6);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
pub struct Size {
    pub columns: u16,
    pub rows: u16,
}

pub enum Report {
    Printed(Scrollback),
    Bell,
    /// The last report.
    Exited(u32),
}

pub struct Pty {
    pub process: u32,
    output: Arc<Output>,
    input: std_mpsc::Sender<Vec<u8>>,
    size: watch::Sender<Size>,
    reports: mpsc::Receiver<Report>,
}

impl Pty {
    pub async fn start(
        command: CommandBuilder,
        name: String,
        size: Size,
        lease: Lease,
    ) -> Result<Self> {
        let open = move || -> Result<_, Box<dyn std::error::Error + Send + Sync>> {
            let pair = native_pty_system().openpty(size.into())?;
            let (reader, writer) = (pair.master.try_clone_reader()?, pair.master.take_writer()?);
            Ok((pair.slave.spawn_command(command)?, pair.master, reader, writer))
        };
        let (mut child, master, reader, mut writer) = blocking(open)
            .await
            .map_err(|error| Error::TerminalFailed { command: name, cause: error.into() })?;
        let (process, mut killer) = (child.process_id().unwrap_or_default(), child.clone_killer());

        let (output, (drained, last_output)) = (Arc::<Output>::default(), oneshot::channel());
        let filled = output.clone();
        thread::spawn(move || {
            filled.fill(reader);
            drained.send(())
        });

        let ((input, typed), (lives, gone)) =
            (std_mpsc::channel::<Vec<u8>>(), std_mpsc::channel::<()>());
        thread::spawn(move || {
            let _ = typed.into_iter().try_for_each(|bytes| writer.write_all(&bytes));
            // Dropping the writer presses Enter, which would run a half-typed command.
            let _ = gone.recv();
        });

        let (exited, mut exit) = oneshot::channel();
        thread::spawn(move || {
            let status = child.wait().map_or(1, |status| status.exit_code());
            drop((lives, lease));
            exited.send(status)
        });

        let ((size, sizes), (reporter, reports)) = (watch::channel(size), mpsc::channel(4));
        let relay = Relay { master, sizes, output: output.clone(), reporter };
        tokio::spawn(async move {
            if relay.run(&mut exit, last_output).await.is_none() {
                let _ = killer.kill();
                if timeout(TIME_TO_HANG_UP, exit).await.is_err() {
                    force(process);
                }
            }
        });
        Ok(Self { process, output, input, size, reports })
    }

    pub async fn report(&mut self) -> Option<Report> {
        self.reports.recv().await
    }

    pub fn follow(&self) -> Scrollback {
        self.output.follow()
    }

    /// The window has drawn the output up to `end`.
    pub fn confirm(&self, end: u64) {
        self.output.confirm(end);
    }

    pub fn resize(&self, size: Size) {
        self.size.send_replace(size);
    }

    pub fn write(&self, bytes: Vec<u8>) {
        let _ = self.input.send(bytes);
    }

    /// In brackets if the program knows them. One that doesn't would take them for keys.
    pub fn paste(&self, text: &str) {
        self.write(match self.output.wants_bracketed_paste() {
            true => format!("\x1b[200~{text}\x1b[201~").into(),
            false => text.into(),
        });
    }
}

struct Relay {
    master: Box<dyn MasterPty + Send>,
    sizes: watch::Receiver<Size>,
    output: Arc<Output>,
    reporter: mpsc::Sender<Report>,
}

impl Relay {
    /// `None` if the `Pty` was dropped while the program ran.
    async fn run(
        mut self,
        exit: &mut oneshot::Receiver<u32>,
        last_output: oneshot::Receiver<()>,
    ) -> Option<()> {
        let status = loop {
            tokio::select! {
                status = &mut *exit => break status.unwrap_or(1),
                changed = self.sizes.changed() => {
                    changed.ok()?;
                    let _ = self.master.resize((*self.sizes.borrow()).into());
                }
                () = self.output.grew.notified() => {
                    deliver(&self.output, &self.reporter).await;
                    sleep(PACE).await;
                }
            }
        };
        // On Windows the output ends only with this.
        drop(self.master);
        // A background job may keep the terminal open for good.
        let _ = timeout(TIME_FOR_LAST_OUTPUT, last_output).await;
        deliver(&self.output, &self.reporter).await;
        let _ = self.reporter.send(Report::Exited(status)).await;
        Some(())
    }
}

async fn deliver(output: &Output, reporter: &mpsc::Sender<Report>) {
    let bell = output.take_bell().then_some(Report::Bell);
    for report in output.take_unsent().map(Report::Printed).into_iter().chain(bell) {
        let _ = reporter.send(report).await;
    }
}

/// For a program that ignores the hang-up.
#[cfg(unix)]
fn force(process: u32) {
    use rustix::process::{Pid, Signal, kill_process};
    let _ = Pid::from_raw(process.cast_signed()).map(|id| kill_process(id, Signal::KILL));
}

/// Windows has no hang-up to ignore.
#[cfg(windows)]
fn force(_process: u32) {}

impl From<Size> for PtySize {
    fn from(Size { columns, rows }: Size) -> Self {
        Self { cols: columns.max(1), rows: rows.max(1), ..Self::default() }
    }
}
