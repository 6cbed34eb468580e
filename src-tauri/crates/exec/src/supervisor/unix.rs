//! The supervisor's main loop: starts the program, and waits for it to exit or for the host to go.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender, TrySendError};
use std::thread;
use std::time::Duration;

use rustix::io::Errno;
use rustix::process::{self, Pid, Signal, WaitOptions};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT};
use signal_hook::iterator::Signals;

use crate::process_family::STOP_GRACE;
use crate::supervisor::mode::{COMMAND_VARIABLE, Mode};
use crate::supervisor::process_tree::ProcessTree;

/// The supervisor's name in a list of processes. It is unlike the app's name, so that
/// `pkill -9 sightline` leaves the supervisor to do its work.
pub(crate) const PROCESS_NAME: &str = "agent-keeper";

/// How long a program has to exit after the host has gone. Agents exit by themselves when stdin
/// closes, and save their session on the way.
const EXIT_GRACE: Duration = Duration::from_millis(1500);
/// The time between SIGTERM and SIGKILL, in which a `git` can remove its lock file.
const CLEAN_UP_GRACE: Duration = Duration::from_millis(300);
/// A process that outlives the program by less than twice this time isn't reported.
const SETTLE_INTERVAL: Duration = Duration::from_millis(100);
/// How often a tree that has outlived its program is looked at. On Linux its end is an event.
const POLL_INTERVAL: Duration =
    if cfg!(target_os = "linux") { Duration::MAX } else { Duration::from_secs(1) };
const CHUNK_BYTES: usize = 64 << 10;
/// A program that leaves more chunks of its input unread is ended.
const MAX_UNREAD_CHUNKS: usize = 8192;

/// A reason to end the tree. Sending one fails only after the main loop has stopped listening.
enum StopCause {
    HostGone,
    ProgramExited(i32),
    /// The supervisor has no child left. Only on Linux does that mean no descendant.
    ChildrenGone,
}

/// Runs `program`, ends its whole tree, and returns the status for the supervisor to exit with.
pub(super) fn supervise(
    mode: Mode,
    program: &OsStr,
    args: impl Iterator<Item = OsString>,
) -> io::Result<i32> {
    #[cfg(target_os = "linux")]
    {
        // Orphans then come to the supervisor instead of init, so that a daemon stays a descendant.
        process::set_child_subreaper(Some(process::getpid()))?;
        rustix::thread::set_name(&std::ffi::CString::new(PROCESS_NAME)?)?;
    }
    let mut tree = ProcessTree::new()?;
    let (stop, stop_causes) = mpsc::channel();
    #[expect(clippy::disallowed_methods, reason = "a `SpawnSpec` has started this supervisor")]
    let mut command = Command::new(program);
    command.args(args);
    let program_id = match mode {
        Mode::Pipes => start_on_pipes(command, stop.clone())?,
        Mode::NoInput => start_without_input(command, stop.clone())?,
        Mode::Terminal => start_in_terminal(command, stop.clone())?,
        Mode::Tree => start_tree(command, Stdio::null(), stop.clone())?,
        Mode::Server => start_tree(command, Stdio::piped(), stop.clone())?,
    };
    thread::spawn(move || reap_children(program_id, &stop));
    if matches!(mode, Mode::Tree | Mode::Server) {
        let status = wait_for_tree(&mut tree, &stop_causes);
        tree.terminate(STOP_GRACE);
        return Ok(status);
    }

    let mut cause = stop_causes.recv().ok();
    if matches!(cause, Some(StopCause::HostGone)) && mode != Mode::NoInput {
        // Where orphans go to init, the program's children can only be found while it lives.
        tree.refresh();
        cause = stop_causes.recv_timeout(EXIT_GRACE).ok();
    }
    tree.terminate(CLEAN_UP_GRACE);
    Ok(match cause {
        Some(StopCause::ProgramExited(status)) => status,
        _ => 1,
    })
}

/// Waits until every process of the tree has exited or the host has gone, and returns the program's
/// exit status.
fn wait_for_tree(tree: &mut ProcessTree, stop_causes: &Receiver<StopCause>) -> i32 {
    let Ok(StopCause::ProgramExited(status)) = stop_causes.recv() else { return 1 };
    let mut is_over_within = |timeout| match stop_causes.recv_timeout(timeout) {
        Ok(StopCause::HostGone) => true,
        Ok(StopCause::ChildrenGone) if cfg!(target_os = "linux") => true,
        _ => tree.refresh().is_empty(),
    };
    if !(0..2).any(|_| is_over_within(SETTLE_INTERVAL)) {
        // Writing fails only if the host has gone, which the next wait shows.
        let _ = writeln!(io::stderr(), "{status}");
        while !is_over_within(POLL_INTERVAL) {}
    }
    status
}

fn start_on_pipes(mut command: Command, stop: Sender<StopCause>) -> io::Result<Pid> {
    let mut child = command.stdin(Stdio::piped()).process_group(0).spawn()?;
    let stdin = child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
    // The supervisor's copy of stdout would keep the pipe open after the program has closed its own.
    rustix::stdio::dup2_stdout(File::options().write(true).open("/dev/null")?)?;
    thread::spawn(move || relay_stdin(stdin, &stop));
    Ok(Pid::from_child(&child))
}

fn start_without_input(mut command: Command, stop: Sender<StopCause>) -> io::Result<Pid> {
    let child = command.stdin(Stdio::null()).process_group(0).spawn()?;
    thread::spawn(move || wait_for_host(&stop));
    Ok(Pid::from_child(&child))
}

fn start_tree(mut command: Command, stdin: Stdio, stop: Sender<StopCause>) -> io::Result<Pid> {
    command.args(std::env::var_os(COMMAND_VARIABLE)).env_remove(COMMAND_VARIABLE);
    let mut child = command.stdin(stdin).stderr(io::stdout()).process_group(0).spawn()?;
    // The program's input stays open until the supervisor exits.
    std::mem::forget(child.stdin.take());
    thread::spawn(move || wait_for_host(&stop));
    Ok(Pid::from_child(&child))
}

/// Reads stdin to its end, and then reports that the host has gone.
fn wait_for_host(stop: &Sender<StopCause>) {
    // An error means the same as the end of the pipe.
    let _ = io::copy(&mut io::stdin(), &mut io::sink());
    let _ = stop.send(StopCause::HostGone);
}

/// The program shares the supervisor's process group, so the signals from Ctrl+C and Ctrl+\ reach
/// both. The supervisor ignores them, because they are meant for the program.
fn start_in_terminal(mut command: Command, stop: Sender<StopCause>) -> io::Result<Pid> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT])?;
    let program_id = Pid::from_child(&command.spawn()?);
    thread::spawn(move || {
        for _ in signals.forever().filter(|&signal| signal == SIGHUP) {
            let _ = stop.send(StopCause::HostGone);
            let _ = process::kill_process(program_id, Signal::HUP);
        }
    });
    Ok(program_id)
}

/// Copies stdin to the program. Reading never waits for writing, so that the end of the pipe is
/// seen even if the program reads nothing.
fn relay_stdin(mut program: ChildStdin, stop: &Sender<StopCause>) {
    let (chunks, queue) = mpsc::sync_channel::<Vec<u8>>(MAX_UNREAD_CHUNKS);
    thread::spawn(move || {
        for chunk in queue {
            if program.write_all(&chunk).is_err() {
                break;
            }
        }
    });
    let mut buffer = vec![0; CHUNK_BYTES];
    while let Ok(length @ 1..) = io::stdin().read(&mut buffer) {
        if let Err(TrySendError::Full(_)) = chunks.try_send(buffer[..length].to_vec()) {
            break;
        }
    }
    let _ = stop.send(StopCause::HostGone);
}

/// Waits for every child, adopted orphans included, and reports the exit of the program.
fn reap_children(program_id: Pid, stop: &Sender<StopCause>) {
    loop {
        match process::wait(WaitOptions::empty()) {
            Ok(Some((id, status))) if id == program_id => {
                let by_signal = status.terminating_signal().map(|signal| 128 + signal);
                let code = status.exit_status().or(by_signal).unwrap_or(1);
                let _ = stop.send(StopCause::ProgramExited(code));
            }
            Ok(_) | Err(Errno::INTR) => {}
            Err(_) => break,
        }
    }
    let _ = stop.send(StopCause::ChildrenGone);
}
