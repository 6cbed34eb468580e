//! The process that starts bubblewrap, joins its namespaces, and works in them for the host.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, PipeWriter, Read, Write};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixStream};
use std::process::{Child, Command};
use std::sync::Arc;
use std::time::Duration;
use std::{env, thread};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::sockopt::socket_peercred;
use rustix::net::{AddressFamily, SocketFlags, SocketType, socket_with};
use rustix::process::{Signal, geteuid, pidfd_send_signal};
use rustix::thread::move_into_link_name_space;
use sightline_exec::TREE_VARIABLE;
use signal_hook::iterator::Signals;

use crate::foreground::shell_status;
use crate::linux::channel::{self, HelperReply, HelperRequest, HelperSetup, SocketKind};
use crate::linux::inner_helper::{INNER_FLAG, SANDBOX_FAILED};
use crate::linux::{filters, mounts, syscalls};

pub(crate) const OUTER_FLAG: &str = "--sandbox-outer";

/// How long the program may go on after the host has gone. This is longer than the supervisor gives it.
const EXIT_GRACE: Duration = Duration::from_secs(2);
const TERM_GRACE: Duration = Duration::from_millis(500);

/// A sandbox whose namespaces this process has joined.
struct JoinedSandbox {
    host: UnixStream,
    inner: UnixStream,
    program: Arc<OwnedFd>,
    /// The sandbox's first process, which lives as long as any other and takes them all with it.
    init: Arc<OwnedFd>,
}

/// The arguments are the name of the host's socket, the program and its arguments.
pub(crate) fn run_outer_helper(mut args: impl Iterator<Item = OsString>) -> i32 {
    let Some(name) = args.next() else { return 2 };
    launch(&name, args).unwrap_or_else(|error| {
        eprintln!("sightline: sandbox: {error}");
        SANDBOX_FAILED
    })
}

fn launch(name: &OsString, command: impl Iterator<Item = OsString>) -> io::Result<i32> {
    let is_tree = env::var_os(TREE_VARIABLE).is_some();
    let status_pipe = if is_tree { Some(fork_for_tree()?) } else { None };
    let host = UnixStream::connect_addr(&SocketAddr::from_abstract_name(name.as_encoded_bytes())?)?;
    if socket_peercred(&host)?.uid != geteuid() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let (setup, _) = channel::receive(&host)?;
    let mut signals = Signals::new(syscalls::ENDING_SIGNALS)?;
    let (inner, mut bubblewrap) = start_bubblewrap(setup, command, is_tree)?;

    // If no message comes, bubblewrap or the inner helper has printed why.
    let Ok(((), descriptors)) = channel::receive(&inner) else {
        return bubblewrap.wait().map(|_| SANDBOX_FAILED);
    };
    let [listener, mounts, network, program, init] = channel::exactly(descriptors)?;
    // Only a process with one thread can join a user namespace.
    for namespace in [syscalls::owner_of(mounts.as_fd())?, network, mounts] {
        move_into_link_name_space(namespace.as_fd(), None)?;
    }
    let root = File::open("/")?;
    syscalls::make_private(root.as_fd())?;
    channel::send(&host, &(), &[listener.as_fd(), root.as_fd()])?;
    // With the host's copy as the last, a call fails once the host has gone, and doesn't hang.
    drop(listener);

    let program = Arc::new(program);
    let init = Arc::new(init);
    let sandbox = JoinedSandbox { host, inner, program: program.clone(), init: init.clone() };
    thread::spawn(move || sandbox.serve());
    thread::spawn(move || {
        // The terminal sends the other two signals to the program itself, and a tree's supervisor all.
        for signal in signals.forever().filter_map(Signal::from_named_raw) {
            if !is_tree && [Signal::HUP, Signal::TERM].contains(&signal) {
                let _ = pidfd_send_signal(&*program, signal);
            }
        }
    });
    let status = shell_status(bubblewrap.wait()?);
    if let Some(mut pipe) = status_pipe {
        // Writing fails only if the other process has been killed.
        let _ = pipe.write_all(&[status]);
        retry_on_intr(|| poll(&mut [PollFd::new(&init, PollFlags::IN)], None))?;
    }
    Ok(status.into())
}

/// What a command leaves running needs this helper, but the supervisor waits for the command's exit.
/// The helper therefore goes on in a child, and this process exits with the byte that the child
/// writes to the returned pipe.
fn fork_for_tree() -> io::Result<PipeWriter> {
    let (mut reader, writer) = io::pipe()?;
    if syscalls::fork()? {
        return Ok(writer);
    }
    drop(writer);
    let _ignored = Signals::new(syscalls::ENDING_SIGNALS)?;
    let mut status = [0];
    std::process::exit(reader.read_exact(&mut status).map_or(SANDBOX_FAILED, |()| status[0].into()))
}

/// Returns the socket to the inner helper, and bubblewrap.
fn start_bubblewrap(
    setup: HelperSetup,
    command: impl Iterator<Item = OsString>,
    is_tree: bool,
) -> io::Result<(UnixStream, Child)> {
    let (inner, inner_end) = UnixStream::pair()?;
    let (filter, mut filter_writer) = io::pipe()?;
    filter_writer.write_all(&filters::refusing())?;
    drop(filter_writer);
    for inherited in [inner_end.as_fd(), filter.as_fd()] {
        fcntl_setfd(inherited, FdFlags::empty())?;
    }
    #[expect(clippy::disallowed_methods, reason = "a `SpawnSpec` has started this helper")]
    let mut bubblewrap = Command::new(setup.bubblewrap.0);
    bubblewrap.env_remove(TREE_VARIABLE);
    if !is_tree {
        bubblewrap.arg("--die-with-parent");
    }
    bubblewrap.args(setup.arguments.into_iter().map(|argument| argument.0));
    bubblewrap.args(["--seccomp", &filter.as_raw_fd().to_string(), "--"]);
    bubblewrap.arg(setup.helper.0).args([INNER_FLAG, &inner_end.as_raw_fd().to_string()]);
    syscalls::ignore_ending_signals(&mut bubblewrap, true);
    Ok((inner, bubblewrap.args(command).spawn()?))
}

impl JoinedSandbox {
    /// Answers the host until it has gone, and then ends the sandbox. Sending a signal fails only if
    /// its process has exited.
    fn serve(self) {
        while let Ok((request, _)) = channel::receive(&self.host) {
            let outcome = self.carry_out(request);
            let socket = outcome.iter().flatten().map(AsFd::as_fd).collect::<Vec<_>>();
            let reply: HelperReply = outcome.as_ref().map(drop).map_err(io::Error::to_string);
            if channel::send(&self.host, &reply, &socket).is_err() {
                break;
            }
        }
        thread::sleep(EXIT_GRACE);
        let _ = pidfd_send_signal(&*self.program, Signal::TERM);
        thread::sleep(TERM_GRACE);
        let _ = pidfd_send_signal(&*self.init, Signal::KILL);
    }

    fn carry_out(&self, request: HelperRequest) -> io::Result<Option<OwnedFd>> {
        match request {
            HelperRequest::Mount(steps) => steps.iter().try_for_each(mounts::apply)?,
            HelperRequest::Socket(kind) => {
                let (family, kind) = match kind {
                    SocketKind::Tcp4 => (AddressFamily::INET, SocketType::STREAM),
                    SocketKind::Tcp6 => (AddressFamily::INET6, SocketType::STREAM),
                    SocketKind::Udp4 => (AddressFamily::INET, SocketType::DGRAM),
                };
                let flags = SocketFlags::CLOEXEC | SocketFlags::NONBLOCK;
                return Ok(Some(socket_with(family, kind, flags, None)?));
            }
            HelperRequest::Start => channel::send(&self.inner, &(), &[])?,
            HelperRequest::Abort(reason) => {
                let _ = writeln!(io::stderr(), "sightline: {reason}");
                let _ = pidfd_send_signal(&*self.init, Signal::KILL);
                std::process::exit(SANDBOX_FAILED);
            }
        }
        Ok(None)
    }
}
