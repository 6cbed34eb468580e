//! The system calls that have no safe wrapper among the workspace's libraries.

#![expect(unsafe_code, reason = "each call is described by its manual page")]

use std::ffi::{CStr, c_int, c_long};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::process::CommandExt;
use std::process::Command;

use libc::{seccomp_notif, seccomp_notif_resp, sock_filter};

/// The signals that would end bubblewrap although they are meant for the program.
pub(super) const ENDING_SIGNALS: [c_int; 4] =
    [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM];

fn check(result: impl Into<i64>) -> io::Result<i64> {
    match result.into() {
        -1 => Err(io::Error::last_os_error()),
        value => Ok(value),
    }
}

/// # Safety
///
/// `result` must come from a call that returns a new descriptor.
unsafe fn new_descriptor(result: impl Into<i64>) -> io::Result<OwnedFd> {
    // SAFETY: nothing else owns a new descriptor.
    check(result).map(|fd| unsafe { OwnedFd::from_raw_fd(fd as RawFd) })
}

/// Takes a descriptor that this process was started with. Call this once for each number.
pub(super) fn adopt_descriptor(fd: RawFd) -> io::Result<OwnedFd> {
    // SAFETY: `fcntl` fails unless the descriptor is open, and no other code knows its number.
    unsafe {
        check(libc::fcntl(fd, libc::F_SETFD, libc::FD_CLOEXEC))?;
        Ok(OwnedFd::from_raw_fd(fd))
    }
}

/// Makes the command's process ignore `ENDING_SIGNALS`, or take them in the usual way.
pub(super) fn ignore_ending_signals(command: &mut Command, is_ignored: bool) {
    let action = if is_ignored { libc::SIG_IGN } else { libc::SIG_DFL };
    // SAFETY: `signal` may be called between `fork` and `exec`.
    unsafe {
        command.pre_exec(move || {
            for signal in ENDING_SIGNALS {
                libc::signal(signal, action);
            }
            Ok(())
        });
    }
}

/// Forks, and returns whether this is the new process. Call this only before any thread has started.
pub(super) fn fork() -> io::Result<bool> {
    // SAFETY: with one thread, no lock can be held by a thread that the new process lacks.
    check(unsafe { libc::fork() }).map(|id| id == 0)
}

/// Whether the terminal hands its program whole lines. A program that draws the screen turns that off.
pub(super) fn is_in_line_mode(terminal: BorrowedFd<'_>) -> bool {
    let mut settings = MaybeUninit::<libc::termios>::uninit();
    // SAFETY: the call fills the structure if it succeeds.
    unsafe {
        libc::tcgetattr(terminal.as_raw_fd(), settings.as_mut_ptr()) == 0
            && settings.assume_init().c_lflag & libc::ICANON != 0
    }
}

/// Installs a seccomp filter on this process, and returns the descriptor for its notifications.
pub(super) fn install_listener(filter: &[sock_filter]) -> io::Result<OwnedFd> {
    let program = libc::sock_fprog { len: filter.len() as u16, filter: filter.as_ptr().cast_mut() };
    let install = |flags: libc::c_ulong| {
        let flags = flags | libc::SECCOMP_FILTER_FLAG_NEW_LISTENER;
        let mode = libc::SECCOMP_SET_MODE_FILTER;
        // SAFETY: the kernel only reads the program, which outlives the call.
        unsafe { new_descriptor(libc::syscall(libc::SYS_seccomp, mode, flags, &raw const program)) }
    };
    // Before Linux 5.19, a signal can interrupt a call that the host is still deciding on.
    install(libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV).or_else(|_| install(0))
}

pub(super) fn receive_notification(listener: BorrowedFd<'_>) -> io::Result<seccomp_notif> {
    let mut notification = MaybeUninit::<seccomp_notif>::zeroed();
    let request = libc::SECCOMP_IOCTL_NOTIF_RECV;
    // SAFETY: the structure has only numbers, and the kernel wants it zeroed.
    unsafe {
        check(libc::ioctl(listener.as_raw_fd(), request, notification.as_mut_ptr()))?;
        Ok(notification.assume_init())
    }
}

/// Whether the caller still waits, so that its process id can't have gone to another process.
pub(super) fn is_waiting(listener: BorrowedFd<'_>, id: u64) -> bool {
    let request = libc::SECCOMP_IOCTL_NOTIF_ID_VALID;
    // SAFETY: the kernel only reads the id.
    unsafe { libc::ioctl(listener.as_raw_fd(), request, &raw const id) == 0 }
}

pub(super) fn respond(listener: BorrowedFd<'_>, response: seccomp_notif_resp) -> io::Result<()> {
    let request = libc::SECCOMP_IOCTL_NOTIF_SEND;
    // SAFETY: the kernel only reads the response.
    check(unsafe { libc::ioctl(listener.as_raw_fd(), request, &raw const response) }).map(drop)
}

/// Fills `bytes` from another process's memory. Unlike `/proc`, this also works for a process that
/// has made itself undumpable.
pub(super) fn read_memory(thread: u32, address: u64, bytes: &mut [u8]) -> io::Result<()> {
    let local = libc::iovec { iov_base: bytes.as_mut_ptr().cast(), iov_len: bytes.len() };
    let remote = libc::iovec { iov_base: address as *mut _, iov_len: bytes.len() };
    let thread = thread.cast_signed();
    // SAFETY: the kernel writes only to `bytes`, and checks the other address itself.
    let length =
        unsafe { libc::process_vm_readv(thread, &raw const local, 1, &raw const remote, 1, 0) };
    if usize::try_from(length) == Ok(bytes.len()) {
        Ok(())
    } else {
        Err(io::ErrorKind::UnexpectedEof.into())
    }
}

/// The user namespace that owns another namespace.
pub(super) fn owner_of(namespace: BorrowedFd<'_>) -> io::Result<OwnedFd> {
    // SAFETY: the request takes no argument, and returns a new descriptor.
    unsafe { new_descriptor(libc::ioctl(namespace.as_raw_fd(), libc::NS_GET_USERNS)) }
}

/// A bind mount of `source` and the mounts below it, which is not attached anywhere yet.
pub(super) fn clone_tree(source: BorrowedFd<'_>) -> io::Result<OwnedFd> {
    let flags = libc::OPEN_TREE_CLONE
        | libc::OPEN_TREE_CLOEXEC
        | (libc::AT_EMPTY_PATH | libc::AT_RECURSIVE).cast_unsigned();
    let source = source.as_raw_fd();
    // SAFETY: the path is a C string, and the call returns a new descriptor.
    unsafe { new_descriptor(libc::syscall(libc::SYS_open_tree, source, c"".as_ptr(), flags)) }
}

pub(super) fn set_read_only(tree: BorrowedFd<'_>, is_read_only: bool) -> io::Result<()> {
    let flag = libc::MOUNT_ATTR_RDONLY;
    let (set, clear) = if is_read_only { (flag, 0) } else { (0, flag) };
    set_attributes(tree, [set, clear, 0, 0])
}

/// Stops mounts that are made outside from appearing in the tree, where they would be writable.
pub(super) fn make_private(tree: BorrowedFd<'_>) -> io::Result<()> {
    const PRIVATE: u64 = 1 << 18;
    set_attributes(tree, [0, 0, PRIVATE, 0])
}

/// `attributes` are the fields of `struct mount_attr`.
fn set_attributes(tree: BorrowedFd<'_>, attributes: [u64; 4]) -> io::Result<()> {
    let flags = libc::AT_EMPTY_PATH | libc::AT_RECURSIVE;
    let size = size_of_val(&attributes);
    let call: c_long = libc::SYS_mount_setattr;
    // SAFETY: the kernel only reads the path and the attributes.
    check(unsafe {
        libc::syscall(call, tree.as_raw_fd(), c"".as_ptr(), flags, attributes.as_ptr(), size)
    })
    .map(drop)
}

pub(super) fn attach_tree(tree: BorrowedFd<'_>, target: BorrowedFd<'_>) -> io::Result<()> {
    let flags = libc::MOVE_MOUNT_F_EMPTY_PATH | libc::MOVE_MOUNT_T_EMPTY_PATH;
    let empty = c"".as_ptr();
    // SAFETY: both paths are C strings.
    check(unsafe {
        libc::syscall(
            libc::SYS_move_mount,
            tree.as_raw_fd(),
            empty,
            target.as_raw_fd(),
            empty,
            flags,
        )
    })
    .map(drop)
}

/// Mounts an overlay file system on the current folder.
pub(super) fn mount_overlay(options: &CStr) -> io::Result<()> {
    let kind = c"overlay".as_ptr();
    let flags = libc::MS_NOSUID | libc::MS_NODEV;
    // SAFETY: every pointer is to a C string.
    check(unsafe { libc::mount(kind, c".".as_ptr(), kind, flags, options.as_ptr().cast()) })
        .map(drop)
}

pub(super) fn detach(path: &CStr) -> io::Result<()> {
    // SAFETY: the path is a C string.
    check(unsafe { libc::umount2(path.as_ptr(), libc::MNT_DETACH | libc::UMOUNT_NOFOLLOW) })
        .map(drop)
}
