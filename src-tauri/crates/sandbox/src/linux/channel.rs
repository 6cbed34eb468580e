//! The messages between the host and the helpers, and the socket that carries them with descriptors.

use std::io::{self, IoSlice, IoSliceMut, Read};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use rustix::io::retry_on_intr;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sightline_model::OsPath;

/// Where a sandbox has the stand-ins, and what it finds in place of hidden files and folders.
pub(super) const COVERS: &str = "/dev/sightline-covers";
pub(super) const EMPTY_FILE: &str = "empty";
pub(super) const HIDDEN_FOLDER: &str = "hidden.d";
/// The one file in a hidden folder. A hidden file has its text too, which is a comment in most formats.
pub(super) const HIDDEN_NOTE: &str = "HIDDEN-BY-SIGHTLINE-SANDBOX";
/// Where a sandbox has its caches' private layers, until those have been mounted.
pub(super) const LAYERS: &str = "/dev/sightline-layers";

const ANCILLARY_BYTES: usize = rustix::cmsg_space!(ScmRights(5));

/// The host's first message. The outer helper answers with the filter's listener and the sandbox's root.
#[derive(Serialize, Deserialize)]
pub(super) struct HelperSetup {
    pub bubblewrap: OsPath,
    pub arguments: Vec<OsPath>,
    pub helper: OsPath,
}

/// The outer helper answers each of these with a `HelperReply`.
#[derive(Serialize, Deserialize)]
pub(super) enum HelperRequest {
    Mount(Vec<MountStep>),
    /// Makes a socket in the sandbox's network. The reply carries it.
    Socket(SocketKind),
    /// Lets the inner helper start the program.
    Start,
    /// Prints the reason, and kills everything in the sandbox.
    Abort(String),
}

pub(super) type HelperReply = Result<(), String>;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum SocketKind {
    Tcp4,
    Tcp6,
    Udp4,
}

/// A change to the sandbox's mounts. Each does nothing if its path is missing, or is so already.
#[derive(Debug, Serialize, Deserialize)]
pub(super) enum MountStep {
    /// Also keeps a link from being replaced.
    ReadOnly(OsPath),
    Writable(OsPath),
    /// Keeps a folder from being renamed.
    Pin(OsPath),
    Hide(OsPath),
    /// Puts the file of this name in `COVERS` over the path.
    Cover(OsPath, String),
    /// Puts the file at the second path over the first path, in place of an older such mount.
    Alias(OsPath, OsPath),
    /// Puts a private layer over each cache, and then takes `LAYERS` away.
    Layers(Vec<CacheLayer>),
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct CacheLayer {
    pub path: OsPath,
    /// The name of the layer's folder in `LAYERS`.
    pub name: String,
    /// The name of a folder in `LAYERS` that this sandbox has to itself.
    pub work: String,
    /// The mounts in the cache, which must stay above the layer.
    pub inner_mounts: Vec<OsPath>,
}

pub(super) fn send(
    socket: &UnixStream,
    message: &impl Serialize,
    descriptors: &[BorrowedFd<'_>],
) -> io::Result<()> {
    let json = serde_json::to_vec(message)?;
    let frame = [&json.len().to_ne_bytes()[..], &json].concat();
    let mut space = [MaybeUninit::uninit(); ANCILLARY_BYTES];
    let mut ancillary = SendAncillaryBuffer::new(&mut space);
    ancillary.push(SendAncillaryMessage::ScmRights(descriptors));
    let mut rest = &frame[..];
    while !rest.is_empty() {
        let parts = [IoSlice::new(rest)];
        let sent = retry_on_intr(|| sendmsg(socket, &parts, &mut ancillary, SendFlags::NOSIGNAL))?;
        ancillary.clear();
        rest = &rest[sent..];
    }
    Ok(())
}

pub(super) fn receive<T: DeserializeOwned>(
    mut socket: &UnixStream,
) -> io::Result<(T, Vec<OwnedFd>)> {
    let mut length = [0; size_of::<usize>()];
    let mut space = [MaybeUninit::uninit(); ANCILLARY_BYTES];
    let mut ancillary = RecvAncillaryBuffer::new(&mut space);
    let received = retry_on_intr(|| {
        recvmsg(
            socket,
            &mut [IoSliceMut::new(&mut length)],
            &mut ancillary,
            RecvFlags::CMSG_CLOEXEC,
        )
    })?;
    socket.read_exact(&mut length[received.bytes..])?;
    let mut descriptors = Vec::new();
    for message in ancillary.drain() {
        if let RecvAncillaryMessage::ScmRights(rights) = message {
            descriptors.extend(rights);
        }
    }
    let mut json = Vec::new();
    socket.take(usize::from_ne_bytes(length) as u64).read_to_end(&mut json)?;
    Ok((serde_json::from_slice(&json)?, descriptors))
}

/// The descriptors of a message that must carry exactly `COUNT`.
pub(super) fn exactly<const COUNT: usize>(
    descriptors: Vec<OwnedFd>,
) -> io::Result<[OwnedFd; COUNT]> {
    // The kernel drops descriptors for which the receiver has no room.
    descriptors.try_into().map_err(|_| rustix::io::Errno::MFILE.into())
}
