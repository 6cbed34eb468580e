//! Runs a shell command, with its output streamed and bounded, until it ends or moves to the background.

use agent_client_protocol::v1::schema::{
    SessionUpdate, ToolCallId, ToolCallUpdate, ToolCallUpdateFields,
};
use sightline_exec::strip_escapes;
use sightline_mask::{head, tail};
use sightline_mcp::ToolControl;
use sightline_model::Error;
use sightline_processes::{CommandEvent, ForegroundCommand, keep_alive, start_process};
use sightline_support::within;

use super::output::ToolOutput;
use crate::client::SessionClient;
use crate::extensions::MetaEntry;
use crate::session_state::SessionState;

const HEAD_BYTES: usize = 8 << 10;
const TAIL_BYTES: usize = 32 << 10;

#[derive(Clone)]
pub struct ShellCommand {
    call: ToolCallId,
    line: String,
    starts_in_background: bool,
}

/// Why the agent stops waiting for a command.
enum WaitEnd {
    /// Nothing of the command is left. This holds its exit status.
    Ended(Option<i32>),
    /// The shell has exited with this status, and has left something running.
    LeftRunning(i32),
    MovedByUser,
    /// The command is silent and listens on a port, so it is a server and hasn't hung.
    Serves,
}

/// The start and the end of a command's output.
#[derive(Default)]
struct CommandOutput {
    head: String,
    /// The number of bytes between `head` and `tail`.
    left_out: usize,
    tail: String,
}

impl ShellCommand {
    pub fn new(call: ToolCallId, line: String, starts_in_background: bool) -> Self {
        Self { call, line, starts_in_background }
    }

    pub async fn run(
        self,
        session: &SessionState,
        client: &SessionClient,
        control: ToolControl,
    ) -> Result<ToolOutput, String> {
        let chat = session.host.processes().ok_or(Error::ThreadMissing.to_string())?;
        let report = |entry: MetaEntry| {
            let update = ToolCallUpdate::new(self.call.clone(), ToolCallUpdateFields::new());
            client.send_output(SessionUpdate::ToolCallUpdate(update.meta(entry.into_meta())));
        };
        if self.starts_in_background {
            let start = start_process(&chat, &self.line, None, |id| report(MetaEntry::Process(id)));
            return keep_alive(&control, start).await.map(Into::into);
        }

        let quiet_seconds = (session.setup().await.limits.timeout_seconds / 2).max(1);
        let started =
            ForegroundCommand::start(chat.clone(), self.call.to_string(), self.line.clone()).await;
        let mut command = started.map_err(|error| error.to_string())?;
        report(MetaEntry::Movable(true));
        let mut output = CommandOutput::default();
        let waited = wait(&mut command, &mut output, &control, quiet_seconds);
        let Some(end) = control.cancel.run_until_cancelled(waited).await else {
            command.stop().await;
            return Err("The command was ended.".to_owned());
        };

        let text = chat.explain_blocked(strip_escapes(&output.text())).await;
        let with_note =
            |note: String| format!("{}\n{note}", text.trim_end()).trim_start().to_owned();
        let move_on = |reason: &str| {
            let id = command.move_to_background();
            report(MetaEntry::Process(id.clone()));
            with_note(format!(
                "{reason} in the background, as process {id}. read_process gives its later output."
            ))
        };
        match end {
            WaitEnd::Ended(Some(0)) if text.trim().is_empty() => {
                Ok("It succeeded, with no output.".into())
            }
            WaitEnd::Ended(Some(0)) => Ok(text.as_str().into()),
            WaitEnd::Ended(Some(status)) => Err(with_note(format!("Exit status {status}."))),
            WaitEnd::Ended(None) => Err(with_note("It was killed.".to_owned())),
            WaitEnd::LeftRunning(0) => Ok(move_on("It succeeded. What it started runs on").into()),
            WaitEnd::LeftRunning(status) => {
                Err(move_on(&format!("Exit status {status}. What it started runs on")))
            }
            WaitEnd::MovedByUser => {
                Ok(move_on("The user chose not to wait. The command runs on").into())
            }
            WaitEnd::Serves => Ok(move_on("The command listens on a port, so it runs on").into()),
        }
    }
}

/// Gathers the output for as long as the command is waited for. `quiet_seconds` is less than the
/// silence after which a call is ended.
async fn wait(
    command: &mut ForegroundCommand,
    output: &mut CommandOutput,
    control: &ToolControl,
    quiet_seconds: u32,
) -> WaitEnd {
    loop {
        match within(quiet_seconds, command.next_event()).await {
            Some(CommandEvent::Printed(text)) => {
                output.add(&text);
                control.output.send_replace(output.text());
            }
            Some(CommandEvent::Ended(status)) => return WaitEnd::Ended(status),
            Some(CommandEvent::ShellExited(status)) => return WaitEnd::LeftRunning(status),
            Some(CommandEvent::MoveRequested) => return WaitEnd::MovedByUser,
            None if command.is_listening().await => return WaitEnd::Serves,
            None => {}
        }
    }
}

impl CommandOutput {
    fn add(&mut self, text: &str) {
        let room = if self.tail.is_empty() { HEAD_BYTES - self.head.len() } else { 0 };
        let (head, rest) = text.split_at(text.floor_char_boundary(room));
        self.head += head;
        self.tail += rest;
        let excess = self.tail.ceil_char_boundary(self.tail.len().saturating_sub(TAIL_BYTES));
        self.left_out += excess;
        self.tail.drain(..excess);
    }

    fn text(&self) -> String {
        match self.left_out {
            0 => format!("{}{}", self.head, self.tail),
            bytes => {
                // The head and the tail were cut at arbitrary bytes. They are trimmed further,
                // because half of a secret wouldn't be masked.
                let start = head(&self.head, self.head.len() - 1);
                let end = tail(&self.tail, self.tail.len() - 1);
                let bytes = bytes + self.head.len() + self.tail.len() - start.len() - end.len();
                format!("{start}\n[{bytes} bytes left out]\n{end}")
            }
        }
    }
}
