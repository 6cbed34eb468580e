//! One running app for each data folder. A second start hands its folder to the first.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;
use std::time::Duration;

use interprocess::local_socket::tokio::prelude::*;
use interprocess::local_socket::tokio::{Listener, Stream};
use interprocess::local_socket::{ListenerOptions, Name};
use serde::{Deserialize, Serialize};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::time::{Instant, sleep, timeout};

use crate::files::{OsPath, picker};
use crate::store::DataFolder;
use crate::{Error, Problem, Result};

/// How long a second start waits for a first that is still starting, or is quitting.
const PATIENCE: Duration = Duration::from_secs(20);
const MAX_MESSAGE_BYTES: u64 = 1 << 20;

/// What a start was asked to do.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Start {
    pub folder: Option<OsPath>,
}

impl Start {
    /// A relative `folder` is resolved here, because the running app has another working folder.
    pub fn new(folder: Option<&Path>) -> Result<Self> {
        let resolve = |folder: &Path| {
            let absolute =
                std::path::absolute(folder).map_err(|e| Error::directory_unreadable(folder, e))?;
            picker::real_folder(&absolute).map(OsPath)
        };
        Ok(Self { folder: folder.map(resolve).transpose()? })
    }
}

pub enum Claim {
    First(Instance),
    /// The running app's answer.
    HandedOver(Result<(), Problem>),
}

/// Owns the data folder until it is dropped or the process ends, however it ends.
pub struct Instance {
    listener: Listener,
    _lock: File,
}

pub async fn claim(data: &DataFolder, start: &Start) -> Result<Claim> {
    let lock = File::create(data.path().join("instance.lock")).map_err(|e| data.unusable(e))?;
    let deadline = Instant::now() + PATIENCE;
    loop {
        let failure = match lock.try_lock() {
            Ok(()) => {
                let listener = listen(data).map_err(|e| data.unusable(e))?;
                return Ok(Claim::First(Instance { listener, _lock: lock }));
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
        loop {
            let answered = async {
                let stream = self.listener.accept().await?;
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
