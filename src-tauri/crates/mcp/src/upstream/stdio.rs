//! Runs a local server, and carries messages over its stdin and stdout.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures::future::pending;
use serde_json::Value;
use sightline_exec::{PipedProcess, SpawnSpec, Spawner, Stream};
use sightline_locale::Phrase;
use sightline_mask::tail;
use sightline_support::{blocking, locked};
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};
use tokio_util::task::AbortOnDropHandle;

use super::wire::{Wire, WireEvent, closed_cause};
use crate::lines::{JsonLine, JsonLineReader, MAX_MESSAGE_BYTES, write_lines};
use crate::secrets::ServerSecrets;

/// How much of the end of a server's stderr is shown as the reason why it stopped.
const STDERR_BYTES: usize = 1000;
/// How much is kept, so that a secret which straddles that cut is still recognised.
const KEPT_STDERR_BYTES: usize = 16 << 10;
const TIME_FOR_LAST_WORDS: Duration = Duration::from_secs(2);

pub struct LocalProgram<'a> {
    pub command: &'a str,
    pub args: &'a [String],
    pub env: &'a BTreeMap<String, String>,
    pub folder: &'a Path,
}

pub async fn open(
    spawner: &Spawner,
    program: LocalProgram<'_>,
    secrets: Arc<ServerSecrets>,
) -> io::Result<Wire> {
    let environment = spawner.environment().await.with_variables(program.env);
    let command = program.command.to_owned();
    let args = program.args.to_owned();
    let folder = program.folder.to_owned();
    let home = spawner.home().to_owned();
    let lifetime = spawner.supervised();
    let process = blocking(move || {
        let Some(program) = environment.find_program(&command, &home) else {
            return Err(io::Error::other(Phrase::new("cause-no-command").with("command", command)));
        };
        let spec = SpawnSpec::new(&program, &environment, &folder, lifetime);
        PipedProcess::start(spec.args(args).stdin(Stream::Piped), None)
    })
    .await?;
    Ok(Wire::spawn(|messages, events| carry(process, secrets, messages, events)))
}

async fn carry(
    process: PipedProcess,
    secrets: Arc<ServerSecrets>,
    messages: mpsc::Receiver<Value>,
    events: mpsc::Sender<WireEvent>,
) {
    let (mut stdin, stdout, stderr, _) = process.into_parts();
    let kept = Arc::new(Mutex::default());
    let stderr = AbortOnDropHandle::new(tokio::spawn(keep_end(stderr, kept.clone())));
    let write = async {
        // A write fails when the server has gone, and the end of its stdout then says so.
        let _ = write_lines(messages, &mut stdin).await;
        pending().await
    };
    tokio::select! {
        () = write => {}
        _ = read(stdout, &events) => {}
    }
    drop(stdin);
    let _ = timeout(TIME_FOR_LAST_WORDS, stderr).await;
    let masked = secrets.mask_error(&String::from_utf8_lossy(&locked(&kept)));
    let cause = match tail(&masked, STDERR_BYTES).trim() {
        "" => closed_cause(),
        last_words => last_words.into(),
    };
    let _ = events.send(WireEvent::Closed(cause)).await;
}

async fn read(stdout: impl AsyncRead + Unpin, events: &mpsc::Sender<WireEvent>) -> Option<()> {
    let mut lines = JsonLineReader::new(stdout, MAX_MESSAGE_BYTES);
    loop {
        let event = match lines.next().await? {
            JsonLine::Message(message) => WireEvent::Message { message, origin: None },
            JsonLine::Repaired(message) => {
                events.send(WireEvent::Junk).await.ok()?;
                WireEvent::Message { message, origin: None }
            }
            JsonLine::Junk => WireEvent::Junk,
            JsonLine::TooLong => WireEvent::TooLarge,
        };
        events.send(event).await.ok()?;
    }
}

/// Reads a server's stderr until it closes, because a server blocks when nobody does.
async fn keep_end(mut stderr: impl AsyncRead + Unpin, kept: Arc<Mutex<Vec<u8>>>) {
    let mut buffer = vec![0; 64 << 10];
    while let Ok(length @ 1..) = stderr.read(&mut buffer).await {
        {
            let mut kept = locked(&kept);
            kept.extend_from_slice(&buffer[..length]);
            let excess = kept.len().saturating_sub(KEPT_STDERR_BYTES);
            kept.drain(..excess);
        }
        // The pause keeps a server that prints without end from taking a whole core of the host's.
        sleep(Duration::from_millis(1)).await;
    }
}
