//! A shell's command line together with everything that it starts, which may outlive the shell.

use std::io;
use std::process::ExitStatus;
use std::time::Duration;

use encoding_rs::{Decoder, UTF_8};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, BufReader};
use tokio::process::ChildStderr;
use tokio::sync::mpsc;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tracing::Instrument;

use crate::child::ChildProcess;
use crate::pty::with_terminal_variables;
use crate::spawn_spec::{SpawnSpec, Stream};
use crate::supervisor::{COMMAND_VARIABLE, Mode};

/// Tells the wrapper of a shell to keep alive what the shell leaves running.
pub const TREE_VARIABLE: &str = "SIGHTLINE_COMMAND_TREE";

const CHUNK_BYTES: usize = 64 << 10;
/// How many events may wait for their receiver before the command is made to wait.
const EVENT_CAPACITY: usize = 4;
/// How long the rest of the output is waited for. A process outside the tree may keep it open.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(2);
/// On Windows, a process that outlives the shell by less than this isn't reported.
const SETTLE_TIME: Duration = Duration::from_millis(200);

/// What a command's streams are connected to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TreeKind {
    /// The output is a pipe, and the input is at its end.
    Batch,
    /// The input is a pipe that stays open and empty, so that a watcher neither quits nor asks.
    /// On Unix the output is a terminal, so that programs print each line at once, and in colour.
    Server,
}

#[derive(Debug, PartialEq, Eq)]
pub enum TreeEvent {
    Printed(String),
    /// The shell has exited with this status, and has left something running.
    ShellExited(i32),
    /// The whole tree has gone. This holds the shell's exit status, and no event follows.
    Ended(Option<i32>),
}

/// A running command. Dropping this ends its tree.
pub struct CommandTree {
    /// The system's id for the root of the tree.
    id: Option<u32>,
    events: mpsc::Receiver<TreeEvent>,
    stop: CancellationToken,
}

/// One reader of the output. The tree's task waits until every reader has been dropped.
struct OutputReader {
    events: mpsc::Sender<TreeEvent>,
    decoder: Decoder,
    _is_reading: mpsc::Sender<()>,
}

impl CommandTree {
    /// Starts the supervised `shell` with `line` as its last argument. This may block.
    pub fn start(shell: SpawnSpec, line: &str, kind: TreeKind) -> io::Result<Self> {
        let (event_sender, events) = mpsc::channel(EVENT_CAPACITY);
        let (is_reading, mut readers_gone) = mpsc::channel(1);
        let new_reader = || OutputReader {
            events: event_sender.clone(),
            decoder: UTF_8.new_decoder(),
            _is_reading: is_reading.clone(),
        };
        let spec = if cfg!(unix) { shell.env(COMMAND_VARIABLE, line) } else { shell.arg(line) };
        let spec = if spec.is_wrapped() { spec.env(TREE_VARIABLE, "1") } else { spec };
        let spec = spec.stderr(Stream::Piped);
        let mut child = match kind {
            TreeKind::Batch => spec.stdout(Stream::Piped).spawn_in_mode(Mode::Tree)?,
            TreeKind::Server => {
                // A pager would wait for a key that never comes.
                let spec =
                    with_terminal_variables(spec).env("PAGER", "cat").env("GIT_PAGER", "cat");
                let output = new_reader().open_terminal()?;
                spec.stdin(Stream::Piped).stdout(output).spawn_in_mode(Mode::Server)?
            }
        };
        if let Some(pipe) = child.take_stdout() {
            tokio::spawn(new_reader().read_pipe(pipe));
        }
        let mut reports = child.take_stderr();
        if cfg!(windows)
            && let Some(pipe) = reports.take()
        {
            tokio::spawn(new_reader().read_pipe(pipe));
        }

        let id = child.id();
        let stop = CancellationToken::new();
        let stopped = stop.clone();
        let task = async move {
            let status = run(child, reports, &event_sender, &stopped).await;
            let _ = timeout(DRAIN_TIMEOUT, readers_gone.recv()).await;
            let code = status.ok().and_then(|status| status.code());
            // Sending fails only after the tree has been dropped.
            let _ = event_sender.send(TreeEvent::Ended(code)).await;
        };
        tokio::spawn(task.instrument(tracing::info_span!("command_tree", id)));
        Ok(Self { id, events, stop })
    }

    pub fn id(&self) -> Option<u32> {
        self.id
    }

    /// Waits for the next event. Dropping the future loses none.
    pub async fn next_event(&mut self) -> TreeEvent {
        self.events.recv().await.unwrap_or(TreeEvent::Ended(None))
    }

    /// Sends SIGTERM to the whole tree, and soon SIGKILL. On Windows the tree is killed at once.
    /// The events go on until `TreeEvent::Ended`.
    pub fn stop(&self) {
        self.stop.cancel();
    }
}

impl Drop for CommandTree {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Waits until the tree has gone, by itself or after `stop`. `reports` is the supervisor's stderr.
async fn run(
    mut child: ChildProcess,
    reports: Option<ChildStderr>,
    events: &mpsc::Sender<TreeEvent>,
    stop: &CancellationToken,
) -> io::Result<ExitStatus> {
    let stdin = child.take_stdin();
    let until_gone = async {
        match reports {
            Some(reports) => forward_reports(reports, events).await,
            None => wait_for_job(&mut child, events).await,
        }
    };
    stop.run_until_cancelled(until_gone).await;
    drop(stdin);
    if cfg!(windows) {
        child.kill();
    }
    child.wait().await
}

/// Reads the supervisor's stderr until it exits. A line that is no status says why nothing started.
async fn forward_reports(reports: ChildStderr, events: &mpsc::Sender<TreeEvent>) {
    let mut lines = BufReader::new(reports).lines();
    while let Ok(Some(line)) = lines.next_line().await {
        let event = match line.parse() {
            Ok(status) => TreeEvent::ShellExited(status),
            Err(_) => TreeEvent::Printed(line + "\n"),
        };
        // Sending fails only after the tree has been dropped, which also stops it.
        let _ = events.send(event).await;
    }
}

/// Does on Windows what the supervisor does on Unix.
async fn wait_for_job(child: &mut ChildProcess, events: &mpsc::Sender<TreeEvent>) {
    let Ok(status) = child.wait().await else { return };
    if timeout(SETTLE_TIME, child.wait_for_job()).await.is_err() {
        let _ = events.send(TreeEvent::ShellExited(status.code().unwrap_or(1))).await;
        // After an error the caller kills what is left.
        let _ = child.wait_for_job().await;
    }
}

impl OutputReader {
    /// Decodes the next bytes, which are empty at the end. Malformed ones become U+FFFD.
    fn decode(&mut self, bytes: &[u8]) -> Option<TreeEvent> {
        let mut text = String::with_capacity(self.decoder.max_utf8_buffer_length(bytes.len())?);
        // The capacity is enough for all of the input.
        let _ = self.decoder.decode_to_string(bytes, &mut text, bytes.is_empty());
        (!text.is_empty()).then_some(TreeEvent::Printed(text))
    }

    async fn read_pipe(mut self, mut pipe: impl AsyncRead + Unpin) {
        let mut bytes = vec![0; CHUNK_BYTES];
        loop {
            let length = pipe.read(&mut bytes).await.unwrap_or(0);
            if let Some(event) = self.decode(&bytes[..length]) {
                // Reading goes on without a receiver, so that the program can print as it ends.
                let _ = self.events.send(event).await;
            }
            if length == 0 {
                return;
            }
        }
    }

    /// Opens a terminal, reads it in a thread, and returns the end that a program writes to. That is
    /// nobody's controlling terminal, so a prompt for a password fails and doesn't hang.
    #[cfg(unix)]
    fn open_terminal(mut self) -> io::Result<Stream> {
        use portable_pty::{PtySize, native_pty_system};
        use rustix::fs::{Mode as Permissions, OFlags, open};

        let size = PtySize { cols: 120, rows: 24, ..PtySize::default() };
        let pair = native_pty_system().openpty(size).map_err(io::Error::other)?;
        let mut terminal = pair.master.try_clone_reader().map_err(io::Error::other)?;
        let name = pair.master.tty_name().ok_or(io::ErrorKind::NotFound)?;
        let flags = OFlags::WRONLY | OFlags::NOCTTY | OFlags::CLOEXEC;
        let output = open(name, flags, Permissions::empty())?;
        std::thread::spawn(move || {
            let mut bytes = vec![0; CHUNK_BYTES];
            loop {
                let length = match terminal.read(&mut bytes) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    read => read.unwrap_or(0),
                };
                if let Some(event) = self.decode(&bytes[..length]) {
                    // Reading goes on without a receiver, so that the program can print as it ends.
                    let _ = self.events.blocking_send(event);
                }
                if length == 0 {
                    return;
                }
            }
        });
        Ok(Stream::Handle(output.into()))
    }

    /// A program in a Windows terminal can't be put in a Job object as it starts, so it gets a pipe.
    #[cfg(windows)]
    fn open_terminal(self) -> io::Result<Stream> {
        Ok(Stream::Piped)
    }
}
