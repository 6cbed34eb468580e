//! A sandboxed thread that waits in `connect` or `listen`, and what the host can learn about it.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{IsTerminal, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::sync::Arc;

use libc::{seccomp_notif, seccomp_notif_resp};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::net::sockopt::{socket_domain, socket_type};
use rustix::net::{AddressFamily, SocketType};
use rustix::process::{Pid, PidfdFlags, PidfdGetfdFlags, pidfd_getfd, pidfd_open};
use sightline_locale::Phrase;

use crate::linux::{filters, syscalls};

const MAX_ADDRESS_BYTES: usize = 128;

/// A call that waits for the host. Dropping it lets the call go on by itself, inside the sandbox.
pub(super) struct WaitingCall {
    listener: Arc<OwnedFd>,
    notification: seccomp_notif,
    outcome: Option<Result<(), Errno>>,
}

/// Where a `connect` leads.
pub(super) enum CallTarget {
    Internet(SocketAddr),
    /// A Unix socket's path, made absolute.
    Unix(PathBuf),
}

/// The process that has made a call.
pub(super) struct CallingProcess(OwnedFd);

impl WaitingCall {
    pub fn new(listener: Arc<OwnedFd>, notification: seccomp_notif) -> Self {
        Self { listener, notification, outcome: None }
    }

    pub fn is_listen(&self) -> bool {
        filters::is_listen(&self.notification.data)
    }

    /// Ends the call with this result, and without the kernel carrying it out.
    pub fn finish(mut self, outcome: Result<(), Errno>) {
        self.outcome = Some(outcome);
    }

    /// Reads a `connect`'s address. The caller can change it afterwards, so nothing is confined by it.
    pub fn target(&self) -> Option<CallTarget> {
        let [_, pointer, length, ..] = self.notification.data.args;
        let mut bytes = vec![0; (length as u32 as usize).min(MAX_ADDRESS_BYTES)];
        syscalls::read_memory(self.notification.pid, pointer, &mut bytes).ok()?;
        let (family, rest) = bytes.split_first_chunk()?;
        let ip = match AddressFamily::from_raw(u16::from_ne_bytes(*family)) {
            AddressFamily::INET => IpAddr::from(*rest.get(2..)?.first_chunk::<4>()?),
            AddressFamily::INET6 => IpAddr::from(*rest.get(6..)?.first_chunk::<16>()?),
            AddressFamily::UNIX => {
                // An abstract name starts with a zero, and belongs to the sandbox's own network.
                let path = rest.split(|&byte| byte == 0).next().filter(|path| !path.is_empty())?;
                let folder = fs::read_link(self.in_proc("cwd")).ok()?;
                return Some(CallTarget::Unix(folder.join(OsStr::from_bytes(path))));
            }
            _ => return None,
        };
        let address = SocketAddr::new(ip, u16::from_be_bytes(*rest.first_chunk()?));
        Some(CallTarget::Internet(as_destination(address)))
    }

    /// The caller's network namespace. A sandbox inside the sandbox has its own.
    pub fn network(&self) -> Option<PathBuf> {
        fs::read_link(self.in_proc("ns/net")).ok()
    }

    pub fn process(&self) -> Option<CallingProcess> {
        let status = fs::read(self.in_proc("status")).ok()?;
        let status = String::from_utf8_lossy(&status);
        let id = status.lines().find_map(|line| line.strip_prefix("Tgid:"))?.trim().parse().ok()?;
        let process = pidfd_open(Pid::from_raw(id)?, PidfdFlags::empty()).ok()?;
        syscalls::is_waiting(self.listener.as_fd(), self.notification.id)
            .then_some(CallingProcess(process))
    }

    /// A copy of the call's socket, if that is one for TCP.
    pub fn tcp_socket(&self, process: &CallingProcess) -> Option<OwnedFd> {
        let socket = process.descriptor(self.notification.data.args[0] as i32)?;
        let is_internet =
            [AddressFamily::INET, AddressFamily::INET6].contains(&socket_domain(&socket).ok()?);
        (is_internet && socket_type(&socket) == Ok(SocketType::STREAM)).then_some(socket)
    }

    fn in_proc(&self, name: &str) -> String {
        format!("/proc/{}/{name}", self.notification.pid)
    }
}

impl Drop for WaitingCall {
    fn drop(&mut self) {
        let (error, flags) = match self.outcome {
            None => (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
            Some(Ok(())) => (0, 0),
            Some(Err(errno)) => (-errno.raw_os_error(), 0),
        };
        let response = seccomp_notif_resp { id: self.notification.id, val: 0, error, flags };
        // Responding fails only if the caller has been killed or interrupted.
        let _ = syscalls::respond(self.listener.as_fd(), response);
    }
}

impl CallingProcess {
    /// Writes a line to the process's stderr, where whoever ran the command reads why it failed.
    /// A full pipe and a screen that a program draws are left alone.
    pub fn explain(&self, phrase: &Phrase) {
        let Some(mut stderr) = self.descriptor(libc::STDERR_FILENO).map(File::from) else { return };
        let mut sinks = [PollFd::new(&stderr, PollFlags::OUT)];
        let has_room = poll(&mut sinks, Some(&Default::default())).is_ok()
            && sinks[0].revents() == PollFlags::OUT;
        if has_room && (!stderr.is_terminal() || syscalls::is_in_line_mode(stderr.as_fd())) {
            let _ = stderr.write_all(format!("{phrase}\n").as_bytes());
        }
    }

    fn descriptor(&self, number: i32) -> Option<OwnedFd> {
        pidfd_getfd(&self.0, number, PidfdGetfdFlags::empty()).ok()
    }
}

/// The address that a connection to `address` reaches: the unspecified one stands for loopback.
pub(super) fn as_destination(address: SocketAddr) -> SocketAddr {
    let ip = match address.ip().to_canonical() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
        ip => ip,
    };
    SocketAddr::new(ip, address.port())
}
