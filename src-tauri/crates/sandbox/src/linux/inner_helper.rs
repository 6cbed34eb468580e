//! The first program in a sandbox. It hands the sandbox to the outer helper, and becomes the real program.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::{Pid, PidfdFlags, getpid, pidfd_open};

use crate::linux::{channel, filters, syscalls};

pub(crate) const INNER_FLAG: &str = "--sandbox-inner";
/// The exit status when the sandbox itself fails, as `env` and `docker run` have it.
pub(super) const SANDBOX_FAILED: i32 = 125;

/// The arguments are the number of the socket to the outer helper, the program and its arguments.
pub(crate) fn run_inner_helper(mut args: impl Iterator<Item = OsString>) -> i32 {
    let socket = args.next().and_then(|number| number.to_str()?.parse().ok());
    let (Some(socket), Some(program)) = (socket, args.next()) else { return 2 };
    if let Err(error) = syscalls::adopt_descriptor(socket).and_then(|fd| hand_over(&fd.into())) {
        eprintln!("sightline: seccomp: {error}");
        return SANDBOX_FAILED;
    }
    #[expect(clippy::disallowed_methods, reason = "a `SpawnSpec` has started this helper")]
    let mut command = Command::new(&program);
    syscalls::ignore_ending_signals(&mut command, false);
    let error = command.args(args).exec();
    eprintln!("sightline: {}: {error}", program.display());
    if error.kind() == io::ErrorKind::NotFound { 127 } else { 126 }
}

/// Returns when the sandbox is complete.
fn hand_over(socket: &UnixStream) -> io::Result<()> {
    let listener = syscalls::install_listener(&filters::reporting())?;
    let mounts = File::open("/proc/self/ns/mnt")?;
    let network = File::open("/proc/self/ns/net")?;
    let process = pidfd_open(getpid(), PidfdFlags::empty())?;
    let init = pidfd_open(Pid::INIT, PidfdFlags::empty())?;
    let descriptors = [listener, mounts.into(), network.into(), process, init];
    channel::send(socket, &(), &descriptors.each_ref().map(AsFd::as_fd))?;
    channel::receive::<()>(socket).map(drop)
}
