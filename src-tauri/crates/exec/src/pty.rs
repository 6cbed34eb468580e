//! One running terminal. Dropping it hangs up, as closing a terminal's window does.

use std::io::Write;
use std::sync::{Arc, mpsc as std_mpsc};
use std::thread;
use std::time::Duration;

use portable_pty::{MasterPty, PtySize, native_pty_system};
use serde::Deserialize;
use sightline_model::{Error, Result};
use sightline_support::blocking;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::{sleep, timeout};
use tracing::Instrument;
use ts_rs::TS;

use crate::piped::Lease;
use crate::spawn_spec::SpawnSpec;
use crate::terminal_output::{OutputBuffer, Scrollback};

/// Output is gathered for this long between two events.
const FLUSH_INTERVAL: Duration = Duration::from_millis(8);
/// How long the rest of the output is waited for after the program has exited.
const DRAIN_TIMEOUT: Duration = Duration::from_millis(300);
/// How long a program has to exit after the hang-up. This is longer than the supervisor takes.
const HANG_UP_TIMEOUT: Duration = Duration::from_secs(6);

/// The variables that describe the terminal from which the host was started, if there was one.
const OUTER_TERMINAL_VARIABLES: [&str; 6] =
    ["TERM_PROGRAM_VERSION", "TMUX", "TMUX_PANE", "STY", "COLUMNS", "LINES"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
pub struct Size {
    pub columns: u16,
    pub rows: u16,
}

/// Something that has happened in a terminal.
pub enum PtyEvent {
    Printed(Scrollback),
    /// The program has rung the bell or asked for a notification.
    Bell,
    /// The program has exited with this status. No event follows.
    Exited(u32),
}

pub struct Pty {
    /// The system's id for the terminal's first process.
    pub process_id: u32,
    output: Arc<OutputBuffer>,
    input: std_mpsc::Sender<Vec<u8>>,
    size: watch::Sender<Size>,
    events: mpsc::Receiver<PtyEvent>,
}

impl Pty {
    /// Starts `spec` in a new terminal. An error calls the program `name`.
    pub async fn start(spec: SpawnSpec, name: String, size: Size, lease: Lease) -> Result<Self> {
        let spec = with_terminal_variables(spec);
        let open = move || -> Result<_, Box<dyn std::error::Error + Send + Sync>> {
            let pair = native_pty_system().openpty(size.into())?;
            let reader = pair.master.try_clone_reader()?;
            let writer = pair.master.take_writer()?;
            Ok((spec.spawn_in_terminal(&*pair.slave)?, pair.master, reader, writer))
        };
        let (mut child, master, reader, mut writer) = blocking(open)
            .await
            .map_err(|error| Error::TerminalFailed { command: name, cause: error.into() })?;
        let process_id = child.process_id().unwrap_or_default();
        let mut killer = child.clone_killer();

        let output = Arc::<OutputBuffer>::default();
        let (drained_sender, drained) = oneshot::channel();
        let reader_output = output.clone();
        thread::spawn(move || {
            reader_output.fill(reader);
            drained_sender.send(())
        });

        let (input, input_queue) = std_mpsc::channel::<Vec<u8>>();
        let (running_guard, until_exit) = std_mpsc::channel::<()>();
        thread::spawn(move || {
            for bytes in input_queue {
                if writer.write_all(&bytes).is_err() {
                    break;
                }
            }
            // Dropping the writer presses Enter, which would run a half-typed command.
            let _ = until_exit.recv();
        });

        let (exit_sender, mut exit) = oneshot::channel();
        thread::spawn(move || {
            let status = child.wait().map_or(1, |status| status.exit_code());
            drop(running_guard);
            drop(lease);
            exit_sender.send(status)
        });

        let (size, sizes) = watch::channel(size);
        let (event_sender, events) = mpsc::channel(4);
        let relay = Relay { master, sizes, output: output.clone(), events: event_sender };
        let task = async move {
            if relay.run(&mut exit, drained).await == RelayEnd::PtyDropped {
                // On Unix this sends the hang-up. It fails only if the program has just exited.
                let _ = killer.kill();
                if timeout(HANG_UP_TIMEOUT, exit).await.is_err() {
                    tracing::warn!("the program ignored the hang-up");
                    force_kill(process_id);
                }
            }
        };
        tokio::spawn(task.instrument(tracing::info_span!("terminal", process_id)));
        Ok(Self { process_id, output, input, size, events })
    }

    pub async fn next_event(&mut self) -> Option<PtyEvent> {
        self.events.recv().await
    }

    /// Returns all the output that is kept. Later output comes as events.
    pub fn subscribe(&self) -> Scrollback {
        self.output.subscribe()
    }

    /// Notes that the client has drawn the output up to the offset `end`.
    pub fn acknowledge(&self, end: u64) {
        self.output.acknowledge(end);
    }

    pub fn resize(&self, size: Size) {
        self.size.send_replace(size);
    }

    /// Sends input to the program. Input to a program that has exited is discarded.
    pub fn write(&self, bytes: Vec<u8>) {
        let _ = self.input.send(bytes);
    }

    /// Sends text as a bracketed paste if the program has asked for those. Any other program would
    /// take the brackets for keys.
    pub fn paste(&self, text: &str) {
        if self.output.wants_bracketed_paste() {
            self.write(format!("\x1b[200~{text}\x1b[201~").into());
        } else {
            self.write(text.into());
        }
    }
}

pub(crate) fn with_terminal_variables(mut spec: SpawnSpec) -> SpawnSpec {
    for name in OUTER_TERMINAL_VARIABLES {
        spec = spec.env_remove(name);
    }
    spec.env("TERM", "xterm-256color")
        .env("COLORTERM", "truecolor")
        .env("TERM_PROGRAM", "Sightline")
}

/// The task that turns a terminal's output into events, and passes its size on.
struct Relay {
    master: Box<dyn MasterPty + Send>,
    sizes: watch::Receiver<Size>,
    output: Arc<OutputBuffer>,
    events: mpsc::Sender<PtyEvent>,
}

#[derive(PartialEq, Eq)]
enum RelayEnd {
    ProgramExited,
    PtyDropped,
}

impl Relay {
    async fn run(
        mut self,
        exit: &mut oneshot::Receiver<u32>,
        drained: oneshot::Receiver<()>,
    ) -> RelayEnd {
        let status = loop {
            tokio::select! {
                status = &mut *exit => break status.unwrap_or(1),
                changed = self.sizes.changed() => {
                    if changed.is_err() {
                        return RelayEnd::PtyDropped;
                    }
                    if let Err(error) = self.master.resize((*self.sizes.borrow()).into()) {
                        tracing::debug!(%error, "the terminal was not resized");
                    }
                }
                () = self.output.changed() => {
                    flush(&self.output, &self.events).await;
                    sleep(FLUSH_INTERVAL).await;
                }
            }
        };
        // On Windows the output ends only when the master is closed.
        drop(self.master);
        // A background job may keep the terminal open for good.
        let _ = timeout(DRAIN_TIMEOUT, drained).await;
        flush(&self.output, &self.events).await;
        let _ = self.events.send(PtyEvent::Exited(status)).await;
        RelayEnd::ProgramExited
    }
}

/// Emits the new output and the bell. Sending fails only after the `Pty` has been dropped.
async fn flush(output: &OutputBuffer, events: &mpsc::Sender<PtyEvent>) {
    let rang = output.take_bell();
    if let Some(unsent) = output.take_unsent() {
        let _ = events.send(PtyEvent::Printed(unsent)).await;
    }
    if rang {
        let _ = events.send(PtyEvent::Bell).await;
    }
}

#[cfg(unix)]
fn force_kill(process_id: u32) {
    use rustix::process::{Pid, Signal, kill_process};
    if let Some(id) = Pid::from_raw(process_id.cast_signed()) {
        let _ = kill_process(id, Signal::KILL);
    }
}

/// Windows has no hang-up that a program could ignore.
#[cfg(windows)]
fn force_kill(_process_id: u32) {}

impl From<Size> for PtySize {
    fn from(Size { columns, rows }: Size) -> Self {
        Self { cols: columns.max(1), rows: rows.max(1), ..Self::default() }
    }
}
