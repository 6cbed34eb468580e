//! One running app for each data folder. A second start hands its errand to the first.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf, absolute};
use std::time::Duration;

use interprocess::local_socket::tokio::prelude::*;
use interprocess::local_socket::tokio::{Listener, Stream};
use interprocess::local_socket::{ListenerOptions, Name};
use serde::{Deserialize, Serialize};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::time::{Instant, sleep, timeout};

use crate::files::{EntryKind, OsPath, picker};
use crate::guard::Link;
use crate::store::DataFolder;
use crate::{Core, Error, Problem, Result};

/// How long a second start waits for a first that is still starting, or is quitting.
const PATIENCE: Duration = Duration::from_secs(20);
const MAX_MESSAGE_BYTES: u64 = 1 << 20;

/// What a start was asked to do.
///
/// Relative paths are resolved here, because the running app has another working folder.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Start {
    #[default]
    Show,
    Open(OsPath),
    Link(String),
    Add(Vec<(OsPath, EntryKind)>),
}

impl Start {
    /// The argument is a folder or a link.
    pub fn open(folder: &Path) -> Result<Self> {
        if let Some(link) = folder.to_str().filter(|it| Link::is_one(it)) {
            return Link::read(link, Path::new("")).map(|_| Self::Link(link.to_owned()));
        }
        crate::files::remote::refuse(folder)?;
        let absolute = absolute(folder).map_err(|e| Error::directory_unreadable(folder, e))?;
        Ok(Self::Open(OsPath(picker::project_folder(&absolute)?)))
    }

    pub fn add(paths: &[PathBuf]) -> Result<Self> {
        let resolve = |path: &Path| -> io::Result<_> {
            let kind = if path.metadata()?.is_dir() { EntryKind::Folder } else { EntryKind::File };
            // A link to a file is added under its own name, as it is in the tree.
            let path = absolute(path)?;
            let real = match (kind, path.parent(), path.file_name()) {
                (EntryKind::File, Some(folder), Some(name)) => {
                    dunce::canonicalize(folder)?.join(name)
                }
                _ => dunce::canonicalize(&path)?,
            };
            Ok((OsPath(real), kind))
        };
        let entries = paths.iter().map(|it| resolve(it).map_err(Error::file_failed("read", it)));
        entries.collect::<Result<_>>().map(Self::Add)
    }

    pub async fn carry_out(self, core: &Core) -> Result<()> {
        match self {
            Self::Show => Ok(()),
            Self::Open(folder) => core.open_project(folder).await,
            Self::Link(link) => core.follow_link(link).await,
            Self::Add(entries) => core.add_from_outside(entries).await,
        }
    }
}

pub enum Claim {
    First(Instance),
    /// The running app's answer.
    HandedOver(Result<(), Problem>),
}

/// Owns the data folder until it is dropped or the process ends, however it ends.
pub struct Instance {
    /// A full or read-only disk has no room for it.
    listener: Option<Listener>,
    _lock: File,
}

pub async fn claim(data: &DataFolder, start: &Start) -> Result<Claim> {
    let path = data.path().join("instance.lock");
    // On a read-only disk the file of an earlier start can still be locked.
    let lock = File::create(&path).or_else(|error| File::open(&path).map_err(|_| error));
    let lock = lock.map_err(|e| data.unusable(e))?;
    let deadline = Instant::now() + PATIENCE;
    loop {
        let failure = match lock.try_lock() {
            Ok(()) => {
                return Ok(Claim::First(Instance { listener: listen(data).ok(), _lock: lock }));
            }
            Err(TryLockError::Error(error)) => return Err(data.unusable(error)),
            Err(TryLockError::WouldBlock) => {
                match timeout(PATIENCE, hand_over(data, start)).await {
                    Ok(Ok(answer)) => return Ok(Claim::HandedOver(answer)),
                    Ok(Err(error)) => error,
                    Err(elapsed) => elapsed.into(),
                }
            }
        };
        if Instant::now() >= deadline {
            return Err(Error::InstanceUnreachable {
                path: data.path().display().to_string(),
                cause: failure.to_string(),
            });
        }
        sleep(Duration::from_millis(50)).await;
    }
}

impl Instance {
    /// Answers later starts, for as long as it is polled.
    pub async fn serve<F: Future<Output = Result<()>>>(self, act: impl Fn(Start) -> F) {
        let Some(listener) = &self.listener else {
            tracing::warn!("a second start can't be heard");
            return std::future::pending().await;
        };
        loop {
            let answered = async {
                let stream = listener.accept().await?;
                let start = timeout(PATIENCE, receive(&stream)).await??;
                send(&stream, &act(start).await.map_err(Problem::from)).await
            };
            if let Err(error) = answered.await {
                tracing::warn!(%error, "a second start was not answered");
                sleep(Duration::from_millis(50)).await;
            }
        }
    }
}

fn listen(data: &DataFolder) -> io::Result<Listener> {
    // The lock is ours, so a socket that is already there belongs to a process that died.
    ListenerOptions::new().name(address(data)?).try_overwrite(true).create_tokio()
}

async fn hand_over(data: &DataFolder, start: &Start) -> io::Result<Result<(), Problem>> {
    let stream = Stream::connect(address(data)?).await?;
    send(&stream, start).await?;
    receive(&stream).await
}

async fn send(mut stream: &Stream, message: &impl Serialize) -> io::Result<()> {
    stream.write_all((serde_json::to_string(message)? + "\n").as_bytes()).await
}

async fn receive<T: serde::de::DeserializeOwned>(stream: &Stream) -> io::Result<T> {
    let mut line = String::new();
    BufReader::new(stream.take(MAX_MESSAGE_BYTES)).read_line(&mut line).await?;
    Ok(serde_json::from_str(&line)?)
}

fn hashed_name(data: &DataFolder) -> String {
    format!("sightline-{}", &crate::sha256_hex(data.path().as_os_str().as_encoded_bytes())[..24])
}

#[cfg(unix)]
fn address(data: &DataFolder) -> io::Result<Name<'static>> {
    /// macOS allows a socket's path 104 bytes, and Linux 108.
    const MAX_PATH_BYTES: usize = 100;
    let mut path = data.path().join("instance.sock");
    if path.as_os_str().len() > MAX_PATH_BYTES {
        // Not TMPDIR, which can differ between two starts.
        path = Path::new("/tmp").join(hashed_name(data) + ".sock");
    }
    path.to_fs_name::<interprocess::local_socket::GenericFilePath>()
}

#[cfg(windows)]
fn address(data: &DataFolder) -> io::Result<Name<'static>> {
    hashed_name(data).to_ns_name::<interprocess::local_socket::GenericNamespaced>()
}
