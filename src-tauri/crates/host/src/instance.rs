//! One running app for each data folder. A second start hands its errand to the first.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf, absolute};
use std::time::Duration;

use futures::StreamExt;
use futures::future::OptionFuture;
use futures::stream::FuturesUnordered;
use interprocess::local_socket::tokio::prelude::*;
use interprocess::local_socket::tokio::{Listener, Stream};
use interprocess::local_socket::{ListenerOptions, Name};
use serde::{Deserialize, Serialize};
use sightline_files::{DataFolder, FileId, picker};
use sightline_guard::Link;
use sightline_model::{EntryKind, Error, OsPath, Problem, Result, ThreadId};
use sightline_support::{blocking, sha256_hex};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::time::{Instant, MissedTickBehavior, interval, sleep, timeout};

use crate::app::Core;

/// How long a second start waits for a first that is still starting, or is quitting.
const PATIENCE: Duration = Duration::from_secs(20);
const BETWEEN_LOOKS: Duration = Duration::from_secs(1);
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
    Delete(Vec<ThreadId>),
}

impl Start {
    /// The argument is a folder or a link.
    pub fn open(folder: &Path) -> Result<Self> {
        if let Some(link) = folder.to_str().filter(|it| Link::is_one(it)) {
            return Link::read(link, Path::new("")).map(|_| Self::Link(link.to_owned()));
        }
        sightline_files::remote::refuse(folder)?;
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
            Self::Delete(threads) => core.delete_threads(threads).await,
        }
    }

    /// The others leave the user in their editor or terminal.
    pub fn raises_the_window(&self) -> bool {
        matches!(self, Self::Show | Self::Open(_) | Self::Link(_))
    }
}

pub enum Claim {
    First(Instance),
    /// The running app's answer.
    HandedOver(Result<(), Problem>),
}

/// Owns the data folder until it is dropped or the process ends, however it ends.
pub struct Instance {
    data: DataFolder,
    /// A full or read-only disk has no room for it.
    listener: Option<Listener>,
    _lock: File,
    locked_file: Option<FileId>,
}

pub async fn claim(data: &DataFolder, start: &Start) -> Result<Claim> {
    let mut deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(lock) = try_lock(data)? {
            return Ok(Claim::First(Instance::new(data.clone(), lock)));
        }
        let failure = match connect(data).await {
            Err(error) => error,
            // A deletion takes as long as the database is large, also when another process is at one.
            Ok(stream) if matches!(start, Start::Delete(_)) => {
                let began = Instant::now();
                match hand_over(&stream, start).await {
                    Ok(answer) => return Ok(Claim::HandedOver(answer)),
                    Err(error) => {
                        deadline += began.elapsed();
                        error
                    }
                }
            }
            Ok(stream) => match timeout(PATIENCE, hand_over(&stream, start)).await {
                Ok(Ok(answer)) => return Ok(Claim::HandedOver(answer)),
                Ok(Err(error)) => error,
                Err(elapsed) => elapsed.into(),
            },
        };
        if Instant::now() >= deadline {
            return Err(Error::InstanceUnreachable {
                path: data.path().display().to_string(),
                cause: failure.into(),
            });
        }
        sleep(Duration::from_millis(50)).await;
    }
}

/// Gives `None` while another process has the lock.
fn try_lock(data: &DataFolder) -> Result<Option<File>> {
    let path = lock_path(data);
    // On a read-only disk the file of an earlier start can still be locked.
    let lock = File::create(&path).or_else(|error| File::open(&path).map_err(|_| error));
    let lock = lock.map_err(|error| data.unusable(error))?;
    match lock.try_lock() {
        Ok(()) => Ok(Some(lock)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(data.unusable(error)),
    }
}

fn lock_path(data: &DataFolder) -> PathBuf {
    data.path().join("instance.lock")
}

impl Instance {
    fn new(data: DataFolder, lock: File) -> Self {
        let locked_file = FileId::at(&lock_path(&data));
        Self { listener: listen(&data).ok(), _lock: lock, locked_file, data }
    }

    /// Answers later starts, for as long as it is polled. A slow errand holds up no other.
    pub async fn serve<F: Future<Output = Result<()>>>(mut self, act: impl Fn(Start) -> F) {
        if self.listener.is_none() {
            tracing::warn!("a second start can't be heard");
        }
        let act = &act;
        let answer = |stream: Stream| async move {
            let start = timeout(PATIENCE, receive(&stream)).await??;
            send(&stream, &act(start).await.map_err(Problem::from)).await
        };
        let mut answering = FuturesUnordered::new();
        let mut looks = interval(BETWEEN_LOOKS);
        looks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let accepted = OptionFuture::from(self.listener.as_ref().map(|it| it.accept()));
            let served = tokio::select! {
                Some(stream) = accepted => stream.map(|it| answering.push(answer(it))),
                Some(answered) = answering.next() => answered,
                _ = looks.tick() => Ok(()),
            };
            if let Err(error) = served {
                tracing::warn!(%error, "a second start was not answered");
                sleep(Duration::from_millis(50)).await;
            }
            self = self.claimed_again_if_removed().await;
        }
    }

    /// The lock and the socket go with a removed data folder, and a second app could then start.
    async fn claimed_again_if_removed(self) -> Self {
        let (data, locked_file) = (self.data.clone(), self.locked_file);
        let lock_again = move || {
            if FileId::at(&lock_path(&data)) == locked_file {
                return None;
            }
            try_lock(&data.create().ok()?).ok()?
        };
        let Some(lock) = blocking(lock_again).await else { return self };
        // The old listener removes the socket's name when it is dropped.
        drop(self.listener);
        Self::new(self.data, lock)
    }
}

fn listen(data: &DataFolder) -> io::Result<Listener> {
    // The lock is ours, so a socket that is already there belongs to a process that died.
    ListenerOptions::new().name(address(data)?).try_overwrite(true).create_tokio()
}

async fn connect(data: &DataFolder) -> io::Result<Stream> {
    timeout(PATIENCE, Stream::connect(address(data)?)).await?
}

async fn hand_over(stream: &Stream, start: &Start) -> io::Result<Result<(), Problem>> {
    send(stream, start).await?;
    receive(stream).await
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
    format!("sightline-{}", &sha256_hex(data.path().as_os_str().as_encoded_bytes())[..24])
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
