//! The host's end of the scripts: runs a command outside the sandbox if it has a permit.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::Duration;

use sightline_exec::{Environment, PipedProcess, SpawnSpec, Spawner};
use sightline_mask::mask;
use sightline_support::blocking;
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::unix::OwnedWriteHalf;
use tokio::net::{UnixListener, UnixStream};
use tokio::sync::Mutex;
use tokio::task::JoinSet;
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;

use crate::sandbox::{ChatSandbox, OutsidePermit};
use crate::way_out::frame::{self, DoorRequest, EXIT, NO_PERMIT, STDERR, STDOUT};
use crate::way_out::scripts;

const MAX_REQUEST_BYTES: u64 = 1 << 20;
const MAX_CLIENTS: usize = 32;
/// Output is masked in pieces that end at a pause or at this size, so that few secrets are cut in two.
const PIECE_BYTES: usize = 1 << 20;
const PAUSE: Duration = Duration::from_millis(200);

/// Dropping this ends the commands that run through it.
pub struct WayOutDoor {
    _task: AbortOnDropHandle<()>,
}

/// What a command that comes through the door runs with.
pub struct DoorSurroundings {
    pub spawner: Arc<Spawner>,
    pub sandbox: Weak<ChatSandbox>,
    /// The project's root, with links resolved.
    pub root: PathBuf,
    pub environment: Environment,
}

impl WayOutDoor {
    /// Opens the door in a folder that the sandbox can read. Returns it with the agent's
    /// `environment`, in which the scripts are on PATH.
    pub async fn open(
        folder: &Path,
        surroundings: DoorSurroundings,
        environment: Environment,
    ) -> io::Result<(Self, Environment)> {
        let folder = folder.to_owned();
        let spawner = surroundings.spawner.clone();
        let (listener, environment) = blocking(move || {
            let socket = folder.join("door");
            // An earlier start of the chat's agent may have left its socket.
            let _ = std::fs::remove_file(&socket);
            let environment = scripts::install(&folder, &socket, &spawner, environment)?;
            io::Result::Ok((UnixListener::bind(socket)?, environment))
        })
        .await?;
        let task = tokio::spawn(accept(listener, Arc::new(surroundings)));
        Ok((Self { _task: AbortOnDropHandle::new(task) }, environment))
    }
}

async fn accept(listener: UnixListener, surroundings: Arc<DoorSurroundings>) {
    let mut clients = JoinSet::new();
    loop {
        tokio::select! {
            accepted = listener.accept(), if clients.len() < MAX_CLIENTS => match accepted {
                Ok((stream, _)) => drop(clients.spawn(serve(stream, surroundings.clone()))),
                Err(error) => return tracing::warn!(%error, "the way out was closed"),
            },
            Some(_) = clients.join_next() => {}
        }
    }
}

async fn serve(stream: UnixStream, surroundings: Arc<DoorSurroundings>) -> io::Result<()> {
    let (reader, writer) = stream.into_split();
    let mut reader = BufReader::new(reader.take(MAX_REQUEST_BYTES));
    let mut line = String::new();
    reader.read_line(&mut line).await?;
    let request = serde_json::from_str(&line)?;
    let writer = Mutex::new(writer);
    let status = match blocking(move || permitted_spec(request, &surroundings)).await {
        None => NO_PERMIT,
        // A client says no more, so its next read ends only when it has been killed.
        Some(spec) => tokio::select! {
            status = run(spec, &writer) => status?,
            _ = reader.read_u8() => return Ok(()),
        },
    };
    writer.lock().await.write_all(&frame::encode(EXIT, &[status])).await
}

fn permitted_spec(request: DoorRequest, surroundings: &DoorSurroundings) -> Option<SpawnSpec> {
    let DoorSurroundings { spawner, sandbox, root, environment } = surroundings;
    let (name, arguments) = request.words.split_first()?;
    let folder = dunce::canonicalize(request.folder).ok()?;
    // The project may be a part of a repository, at whose top a command is run.
    let top = root.ancestors().find(|it| it.join(".git").exists() && *it != spawner.home());
    let fits =
        |permit: &_| matches!(permit, OutsidePermit::Command(it) if it.matches(&request.words));
    if !folder.starts_with(top.unwrap_or(root)) || !sandbox.upgrade()?.take_permit(fits) {
        return None;
    }
    let program = environment.find_program(name, spawner.home())?;
    Some(SpawnSpec::new(&program, environment, &folder, spawner.supervised()).args(arguments))
}

async fn run(spec: SpawnSpec, writer: &Mutex<OwnedWriteHalf>) -> io::Result<u8> {
    let (_stdin, stdout, stderr, exit) = PipedProcess::start(spec, None)?.into_parts();
    tokio::try_join!(forward(stdout, STDOUT, writer), forward(stderr, STDERR, writer))?;
    let code = exit.await??.code();
    let status = code.and_then(|code| u8::try_from(code).ok());
    // This status would have the script run the command again.
    Ok(status.filter(|status| *status != NO_PERMIT).unwrap_or(1))
}

async fn forward(
    mut pipe: impl AsyncRead + Unpin,
    kind: u8,
    writer: &Mutex<OwnedWriteHalf>,
) -> io::Result<()> {
    loop {
        let mut piece = Vec::new();
        if pipe.read_buf(&mut piece).await? == 0 {
            return Ok(());
        }
        while piece.len() < PIECE_BYTES
            && let Ok(Ok(1..)) = timeout(PAUSE, pipe.read_buf(&mut piece)).await
        {}
        let masked = blocking(move || mask_text_in(&piece)).await;
        writer.lock().await.write_all(&frame::encode(kind, &masked)).await?;
    }
}

fn mask_text_in(bytes: &[u8]) -> Vec<u8> {
    let mut masked = Vec::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        masked.extend_from_slice(mask(chunk.valid()).as_bytes());
        masked.extend_from_slice(chunk.invalid());
    }
    masked
}
