//! The host's end of the scripts: runs a command outside the sandbox if it has a permit.

use std::collections::BTreeMap;
use std::fs::Permissions;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::Duration;

use sightline_exec::{Environment, PipedProcess, SpawnSpec, Spawner};
use sightline_mask::mask;
use sightline_risk::OUTSIDE_PROGRAMS;
use sightline_support::blocking;
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::unix::OwnedWriteHalf;
use tokio::net::{UnixListener, UnixStream};
use tokio::sync::Mutex;
use tokio::task::JoinSet;
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;

use crate::sandbox::{ChatSandbox, OutsidePermit};
use crate::way_out::frame::{self, DoorRequest, EXIT, NO_PERMIT, STDERR, STDOUT};
use crate::way_out::{fidelity, scripts};

const MAX_REQUEST_BYTES: u64 = 1 << 20;
const MAX_CLIENTS: usize = 32;
/// Output is masked in pieces that end at a pause or at this size, so that few secrets are cut in two.
const PIECE_BYTES: usize = 1 << 20;
const PAUSE: Duration = Duration::from_millis(200);

/// Dropping this ends the commands that run through it.
pub struct WayOutDoor {
    /// The folder with the socket and the scripts, which the sandbox must show.
    pub folder: PathBuf,
    _task: AbortOnDropHandle<()>,
    _own_folder: Option<TempDir>,
}

/// What a command that comes through the door runs with.
pub struct DoorSurroundings {
    pub spawner: Arc<Spawner>,
    pub sandbox: Weak<ChatSandbox>,
    /// The project's root, with links resolved.
    pub root: PathBuf,
    pub environment: Environment,
    pub asking: Option<DoorAsking>,
}

/// Has each command ask as it comes, as in a terminal UI, where no card has come before.
pub struct DoorAsking {
    /// A variable that only the model's commands have. The agent's own get no card.
    pub tool_marker: Option<String>,
}

impl DoorSurroundings {
    /// The project may be a part of a repository, at whose top a command is run. This blocks.
    fn top(&self) -> &Path {
        let is_top =
            |folder: &&Path| folder.join(".git").exists() && *folder != self.spawner.home();
        self.root.ancestors().find(is_top).unwrap_or(&self.root)
    }
}

impl WayOutDoor {
    /// Opens the door in `folder`, or else in a folder of its own. Returns it with the agent's
    /// `environment`, in which the scripts are on PATH.
    pub async fn open(
        folder: Option<PathBuf>,
        surroundings: DoorSurroundings,
        environment: Environment,
    ) -> io::Result<(Self, Environment)> {
        blocking(move || {
            let (folder, own_folder) = match folder {
                Some(folder) => (folder, None),
                None => {
                    let mut builder = tempfile::Builder::new();
                    builder.prefix("sightline-").permissions(Permissions::from_mode(0o700));
                    // Another temporary folder's path may be too long for a socket.
                    let own = builder.tempdir_in("/tmp")?;
                    (own.path().to_owned(), Some(own))
                }
            };
            let socket = folder.join("door");
            // An earlier start of the chat's agent may have left its socket.
            let _ = std::fs::remove_file(&socket);
            let DoorSurroundings { spawner, sandbox, .. } = &surroundings;
            let top = surroundings.top();
            let environment = scripts::install(&folder, &socket, spawner, top, environment)?;
            if let Some(sandbox) = sandbox.upgrade() {
                sandbox.set_scripts(folder.join(scripts::FOLDER));
            }
            let task = tokio::spawn(accept(UnixListener::bind(socket)?, Arc::new(surroundings)));
            let _task = AbortOnDropHandle::new(task);
            Ok((Self { folder, _task, _own_folder: own_folder }, environment))
        })
        .await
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
    let client = stream.peer_cred()?.pid();
    let (reader, writer) = stream.into_split();
    let mut reader = BufReader::new(reader.take(MAX_REQUEST_BYTES));
    let mut line = String::new();
    reader.read_line(&mut line).await?;
    let request: DoorRequest = serde_json::from_str(&line)?;
    let writer = Mutex::new(writer);
    let is_redirected = request.is_redirected;
    let work = async {
        match permitted_spec(request, client, surroundings).await {
            Ok(spec) => run(spec, is_redirected, &writer).await,
            Err(Refusal::NoPermit) => Ok(NO_PERMIT),
            Err(Refusal::Unfaithful(reason)) => fail(&reason, &writer).await,
        }
    };
    // A client says no more, so its next read ends only when it has been killed.
    let status = tokio::select! {
        status = work => status?,
        _ = reader.read_u8() => return Ok(()),
    };
    writer.lock().await.write_all(&frame::encode(EXIT, &[status])).await
}

enum Refusal {
    NoPermit,
    /// Outside, the command would do something else than was meant.
    Unfaithful(String),
}

async fn permitted_spec(
    mut request: DoorRequest,
    client: Option<i32>,
    surroundings: Arc<DoorSurroundings>,
) -> Result<SpawnSpec, Refusal> {
    let shared = surroundings.clone();
    let (found, request) = blocking(move || (inspect(&mut request, &shared), request)).await;
    let (program, variables) = found.ok_or(Refusal::NoPermit)?;
    let DoorSurroundings { spawner, sandbox, environment, asking, .. } = &*surroundings;
    let upgrade = || sandbox.upgrade().ok_or(Refusal::NoPermit);
    let DoorRequest { folder, mut words, has_input, .. } = request;
    if let Some(DoorAsking { tool_marker }) = asking {
        let is_tools = tool_marker.as_ref().is_none_or(|it| request.variables.contains_key(it));
        let line = command_line(&variables, &words).filter(|_| is_tools);
        let listener = upgrade()?.listener();
        if !listener.may_leave(line.ok_or(Refusal::NoPermit)?, folder.clone()).await {
            return Err(Refusal::NoPermit);
        }
    } else {
        let fits = |permit: &_| matches!(permit, OutsidePermit::Command(it) if it.matches(&words));
        if !upgrade()?.take_permit(fits) {
            return Err(Refusal::NoPermit);
        }
        if let Some(name) = variables.keys().next() {
            return Err(Refusal::Unfaithful(format!(
                "It didn't run, because it would lose ${name}."
            )));
        }
    }
    if words.iter().any(|word| fidelity::temporary_path_in(word).is_some()) {
        let files = upgrade()?.get().files(environment).await.map_err(|_| Refusal::NoPermit)?;
        let locate = move || {
            fidelity::locate_temporary_files(&mut words, &files);
            words
        };
        words = blocking(locate).await;
    }

    let environment = environment.clone().with_variables(&variables);
    let start = |program: &Path| {
        SpawnSpec::new(program, &environment, &folder, spawner.supervised()).env("PWD", &folder)
    };
    let spec = match client.filter(|_| cfg!(target_os = "linux")) {
        _ if !has_input => start(&program),
        // The command opens the client's own input, and so takes only what it reads.
        Some(id) => {
            let input = format!("/proc/{id}/fd/0");
            start(Path::new("/bin/sh")).args(["-c", r#"exec "$@" < "$0""#, &input]).arg(&program)
        }
        None => {
            return Err(Refusal::Unfaithful(
                "It didn't run, because it would lose its input.".into(),
            ));
        }
    };
    Ok(spec.args(&words[1..]))
}

/// Resolves the request's folder, and finds its program and the variables that it has changed.
fn inspect(
    request: &mut DoorRequest,
    surroundings: &DoorSurroundings,
) -> Option<(PathBuf, BTreeMap<String, String>)> {
    let DoorSurroundings { spawner, environment, .. } = surroundings;
    request.folder = dunce::canonicalize(&request.folder).ok()?;
    let target = match &request.words[..] {
        [git, option, folder, ..] if git == "git" && option == "-C" => {
            dunce::canonicalize(request.folder.join(folder)).ok()?
        }
        _ => request.folder.clone(),
    };
    let top = surroundings.top();
    let name = request.words.first().filter(|_| request.folder.starts_with(top))?;
    let is_listed = OUTSIDE_PROGRAMS.iter().any(|(listed, _)| listed == name);
    let program = scripts::find_real(name, environment, spawner.home(), top)?;
    (is_listed && target.starts_with(top))
        .then(|| (program, fidelity::changed_variables(request, environment)))
}

/// Spells a command as a shell would take it.
fn command_line(variables: &BTreeMap<String, String>, words: &[String]) -> Option<String> {
    let mut line = String::new();
    for (name, value) in variables {
        line += &format!("{name}={} ", shlex::try_quote(value).ok()?);
    }
    Some(line + &shlex::try_join(words.iter().map(String::as_str)).ok()?)
}

async fn fail(reason: &str, writer: &Mutex<OwnedWriteHalf>) -> io::Result<u8> {
    let text =
        format!("Sightline: {reason} Run the whole line with the tool run_outside_sandbox.\n");
    writer.lock().await.write_all(&frame::encode(STDERR, text.as_bytes())).await?;
    Ok(1)
}

async fn run(
    spec: SpawnSpec,
    is_redirected: bool,
    writer: &Mutex<OwnedWriteHalf>,
) -> io::Result<u8> {
    let (_stdin, stdout, stderr, exit) = PipedProcess::start(spec, None)?.into_parts();
    let (is_masked, _) = tokio::try_join!(
        forward(stdout, STDOUT, is_redirected, writer),
        forward(stderr, STDERR, false, writer)
    )?;
    let code = exit.await??.code();
    if is_masked && is_redirected {
        return fail("It ran, but its output was cut off at a secret.", writer).await;
    }
    if is_masked {
        let note = b"Sightline has masked secrets in this output, so it is no faithful copy.\n";
        writer.lock().await.write_all(&frame::encode(STDERR, note)).await?;
    }
    let status = code.and_then(|code| u8::try_from(code).ok());
    // This status would have the script run the command again.
    Ok(status.filter(|status| *status != NO_PERMIT).unwrap_or(1))
}

/// Returns whether the output held a secret. With `is_data` it ends there, because a file or another
/// program would take the mask for the value.
async fn forward(
    mut pipe: impl AsyncRead + Unpin,
    kind: u8,
    is_data: bool,
    writer: &Mutex<OwnedWriteHalf>,
) -> io::Result<bool> {
    let mut is_masked = false;
    loop {
        let mut piece = Vec::new();
        if pipe.read_buf(&mut piece).await? == 0 {
            return Ok(is_masked);
        }
        while piece.len() < PIECE_BYTES
            && let Ok(Ok(1..)) = timeout(PAUSE, pipe.read_buf(&mut piece)).await
        {}
        let (masked, piece) = blocking(move || (mask_text_in(&piece), piece)).await;
        is_masked |= masked != piece;
        if !(is_masked && is_data) {
            writer.lock().await.write_all(&frame::encode(kind, &masked)).await?;
        }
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
