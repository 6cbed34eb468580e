//! The host's end of the socket to one outer helper. Its requests block.

use std::io;
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::sync::{Arc, Mutex};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;
use sightline_support::{blocking, locked};

use crate::linux::channel::{self, HelperReply, HelperRequest, HelperSetup, MountStep, SocketKind};

pub(super) struct HelperLink {
    socket: UnixStream,
    /// Held from a request until its reply.
    turn: Mutex<()>,
    /// The helper's process id, through which `/proc` shows the sandbox's network.
    pub process_id: i32,
}

impl HelperLink {
    pub fn new(socket: UnixStream, process_id: i32) -> Self {
        Self { socket, turn: Mutex::default(), process_id }
    }

    /// Has bubblewrap started. Returns the listener for the filter's reports, and the sandbox's root.
    pub fn set_up(&self, setup: &HelperSetup) -> io::Result<[OwnedFd; 2]> {
        channel::send(&self.socket, setup, &[])?;
        channel::exactly(channel::receive::<()>(&self.socket)?.1)
    }

    pub fn request(&self, request: &HelperRequest) -> io::Result<Vec<OwnedFd>> {
        let _turn = locked(&self.turn);
        channel::send(&self.socket, request, &[])?;
        let (reply, descriptors) = channel::receive::<HelperReply>(&self.socket)?;
        reply.map(|()| descriptors).map_err(io::Error::other)
    }

    pub fn mount(&self, steps: Vec<MountStep>) -> io::Result<()> {
        if !steps.is_empty() {
            self.request(&HelperRequest::Mount(steps))?;
        }
        Ok(())
    }

    /// A new socket in the sandbox's network, which doesn't block.
    pub async fn new_socket(self: &Arc<Self>, kind: SocketKind) -> io::Result<OwnedFd> {
        let link = self.clone();
        let descriptors = blocking(move || link.request(&HelperRequest::Socket(kind))).await?;
        channel::exactly(descriptors).map(|[socket]| socket)
    }

    /// Waits until `source` can be read. Returns false once it, or this link, has ended.
    pub fn wait_for(&self, source: BorrowedFd<'_>) -> bool {
        let mut sources =
            [PollFd::new(&source, PollFlags::IN), PollFd::new(&self.socket, PollFlags::RDHUP)];
        retry_on_intr(|| poll(&mut sources, None)).is_ok()
            && sources[1].revents().is_empty()
            && sources[0].revents().contains(PollFlags::IN)
    }

    pub fn has_ended(&self) -> bool {
        let socket = self.socket.as_fd();
        let mut sources = [PollFd::new(&socket, PollFlags::RDHUP)];
        poll(&mut sources, Some(&Default::default())).is_ok_and(|ready| ready > 0)
    }

    /// Ends the link, which wakes whoever waits, and makes the helper end the sandbox.
    pub fn close(&self) {
        let _ = self.socket.shutdown(Shutdown::Both);
    }
}
