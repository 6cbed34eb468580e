//! Runs a shell command, with its output streamed and bounded.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use sightline_mask::{head, tail};
use sightline_mcp::ToolControl;
use sightline_support::{blocking, locked};
use tokio::io::{AsyncRead, AsyncReadExt};

use super::output::ToolOutput;
use crate::host::{AgentHost, StartedProgram};

const HEAD_BYTES: usize = 8 << 10;
const TAIL_BYTES: usize = 32 << 10;

/// The start and the end of a command's output.
#[derive(Default)]
struct CommandOutput {
    head: String,
    /// The number of bytes between `head` and `tail`.
    left_out: usize,
    tail: String,
}

pub async fn run(
    host: Arc<dyn AgentHost>,
    line: String,
    folder: PathBuf,
    control: ToolControl,
) -> Result<ToolOutput, String> {
    let started = blocking(move || host.start(&line, &folder)).await;
    let StartedProgram { input, output, errors, mut exit } =
        started.map_err(|error| format!("The shell didn't start: {error}"))?;
    let printed = Mutex::new(CommandOutput::default());
    let add = |text: &str| {
        let mut printed = locked(&printed);
        printed.add(text);
        control.output.send_replace(printed.text());
    };
    let finished = async { tokio::join!(&mut exit, drain(output, add), drain(errors, add)).0 };
    let Some(status) = control.cancel.run_until_cancelled(finished).await else {
        drop(input);
        exit.await;
        return Err("The command was ended.".to_owned());
    };
    let text = locked(&printed).text();
    match status {
        Some(0) if text.trim().is_empty() => Ok("It succeeded, with no output.".into()),
        Some(0) => Ok(text.into()),
        Some(status) => {
            Err(format!("{}\nExit status {status}.", text.trim_end()).trim_start().into())
        }
        None => Err(format!("{}\nIt was killed.", text.trim_end())),
    }
}

/// Reads a pipe to its end, and passes each piece of text to `add`.
async fn drain(mut pipe: impl AsyncRead + Unpin, add: impl Fn(&str)) {
    let mut bytes = vec![0; 64 << 10];
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    loop {
        let length = pipe.read(&mut bytes).await.unwrap_or(0);
        let mut text = String::with_capacity(decoder.max_utf8_buffer_length(length).unwrap_or(0));
        // The capacity is enough for all of the input, and malformed bytes become U+FFFD.
        let _ = decoder.decode_to_string(&bytes[..length], &mut text, length == 0);
        if !text.is_empty() {
            add(&text);
        }
        if length == 0 {
            return;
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
                // because half of a
                // secret wouldn't be masked.
                let start = head(&self.head, self.head.len() - 1);
                let end = tail(&self.tail, self.tail.len() - 1);
                let bytes = bytes + self.head.len() + self.tail.len() - start.len() - end.len();
                format!("{start}\n[{bytes} bytes left out]\n{end}")
            }
        }
    }
}
