//! Keeps to one host for each data folder. A second start hands its request to the first over a local socket.

use std::fs::{File, TryLockError};
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use futures::StreamExt;
use futures::future::OptionFuture;
use futures::stream::FuturesUnordered;
use interprocess::local_socket::tokio::prelude::*;
use interprocess::local_socket::tokio::{Listener, Stream};
use interprocess::local_socket::{ListenerOptions, Name};
use serde::Serialize;
use sightline_files::{DataFolder, FileId};
use sightline_model::{Error, ErrorInfo, Result};
use sightline_support::{blocking, sha256_hex};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::time::{Instant, MissedTickBehavior, interval, sleep, timeout};

use crate::launch_request::LaunchRequest;

/// How long a second start waits for a first that is still starting, or is quitting.
const HANDOVER_TIMEOUT: Duration = Duration::from_secs(20);
/// How long `acquire` waits for a host that is quitting.
const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(5);
const RETRY_DELAY: Duration = Duration::from_millis(50);
/// How often the host checks that its lock file is still there.
const LOCK_CHECK_INTERVAL: Duration = Duration::from_secs(1);
const MAX_MESSAGE_BYTES: u64 = 1 << 20;

pub enum Claim {
    /// No other host has the data folder.
    First(Instance),
    /// The running host has carried the request out, with this result.
    HandedOver(Result<(), ErrorInfo>),
}

/// Owns the data folder until it is dropped or the process ends, however it ends.
pub struct Instance {
    data: DataFolder,
    /// The socket for later starts, or `None` if a full or read-only disk has no room for it.
    listener: Option<Listener>,
    _lock: File,
    locked_file: Option<FileId>,
}

/// Takes the data folder, or hands the request to the host that has it.
pub async fn claim(data: &DataFolder, request: &LaunchRequest) -> Result<Claim> {
    let mut deadline = Instant::now() + HANDOVER_TIMEOUT;
    loop {
        if let Some(lock) = try_lock(data)? {
            return Ok(Claim::First(Instance::new(data.clone(), lock)));
        }
        let error = match connect(data).await {
            Err(error) => error,
            // A deletion has no time limit, because it takes as long as the database is large. The
            // other process may also be busy with a deletion of its own, and then never answers.
            Ok(stream) if matches!(request, LaunchRequest::Delete(_)) => {
                let began = Instant::now();
                match hand_over(&stream, request).await {
                    Ok(answer) => return Ok(Claim::HandedOver(answer)),
                    Err(error) => {
                        deadline += began.elapsed();
                        error
                    }
                }
            }
            Ok(stream) => match timeout(HANDOVER_TIMEOUT, hand_over(&stream, request)).await {
                Ok(Ok(answer)) => return Ok(Claim::HandedOver(answer)),
                Ok(Err(error)) => error,
                Err(elapsed) => elapsed.into(),
            },
        };
        if Instant::now() >= deadline {
            return Err(Error::InstanceUnreachable {
                path: data.path().display().to_string(),
                cause: error.into(),
            });
        }
        sleep(RETRY_DELAY).await;
    }
}

/// Takes the lock, or returns `None` while another process has it.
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

    /// Takes the data folder for a host that has no request to hand over.
    pub(crate) async fn acquire(data: &DataFolder) -> Result<Self> {
        let deadline = Instant::now() + ACQUIRE_TIMEOUT;
        loop {
            if let Some(lock) = try_lock(data)? {
                return Ok(Self::new(data.clone(), lock));
            }
            if Instant::now() >= deadline {
                return Err(Error::DataFolderInUse { path: data.path().display().to_string() });
            }
            sleep(RETRY_DELAY).await;
        }
    }

    /// Answers later starts, for as long as it is polled. A slow request holds up no other.
    pub async fn serve<F: Future<Output = Result<()>>>(
        mut self,
        handle: impl Fn(LaunchRequest) -> F,
    ) {
        if self.listener.is_none() {
            tracing::warn!("there is no socket for a second start");
        }
        let handle = &handle;
        let answer = |stream: Stream| async move {
            let request = timeout(HANDOVER_TIMEOUT, receive(&stream)).await??;
            send(&stream, &handle(request).await.map_err(ErrorInfo::from)).await
        };
        let mut answering = FuturesUnordered::new();
        let mut lock_checks = interval(LOCK_CHECK_INTERVAL);
        lock_checks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let accepted =
                OptionFuture::from(self.listener.as_ref().map(|listener| listener.accept()));
            let served = tokio::select! {
                Some(stream) = accepted => match stream {
                    Ok(stream) => {
                        answering.push(answer(stream));
                        Ok(())
                    }
                    Err(error) => Err(error),
                },
                Some(answered) = answering.next() => answered,
                _ = lock_checks.tick() => Ok(()),
            };
            if let Err(error) = served {
                tracing::warn!(%error, "a second start was not answered");
                sleep(RETRY_DELAY).await;
            }
            self = self.reclaim_if_removed().await;
        }
    }

    /// Makes the lock and the socket again if the data folder was removed, so that no second host starts.
    async fn reclaim_if_removed(self) -> Self {
        let data = self.data.clone();
        let locked_file = self.locked_file;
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
    timeout(HANDOVER_TIMEOUT, Stream::connect(address(data)?)).await?
}

async fn hand_over(stream: &Stream, request: &LaunchRequest) -> io::Result<Result<(), ErrorInfo>> {
    send(stream, request).await?;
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
        // TMPDIR won't do, because it can differ between two starts.
        path = PathBuf::from("/tmp").join(hashed_name(data) + ".sock");
    }
    path.to_fs_name::<interprocess::local_socket::GenericFilePath>()
}

#[cfg(windows)]
fn address(data: &DataFolder) -> io::Result<Name<'static>> {
    hashed_name(data).to_ns_name::<interprocess::local_socket::GenericNamespaced>()
}
