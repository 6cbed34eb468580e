//! A small process between the app and each agent on Unix, which ends the agent's whole tree.
//!
//! A killed app can't clean up, but the system closes its pipes. The supervisor passes its stdin
//! on to the agent; when that pipe closes, or the agent exits, it ends every descendant. In
//! a terminal the hang-up takes the pipe's place. It is the app's own binary, started with a
//! private flag.

/// Call this first in `main`. In a process started as a supervisor it doesn't return.
pub fn run_if_asked() {
    #[cfg(unix)]
    {
        let mut args = std::env::args_os().skip(1);
        if let Some(flag) = args
            .next()
            .filter(|flag| [FLAG, TERMINAL_FLAG, COMMAND_FLAG].iter().any(|it| flag == it))
            && let Some(program) = args.next()
        {
            let status = unix::supervise(&program, args, &flag).unwrap_or_else(|error| {
                eprintln!("{}: {error}", program.display());
                127
            });
            std::process::exit(status);
        }
    }
}

pub const FLAG: &str = "--supervise-agent";

#[cfg(unix)]
pub const TERMINAL_FLAG: &str = "--supervise-terminal";

/// For a command, which gets no input, and no time once our stdin has closed.
pub const COMMAND_FLAG: &str = "--supervise-command";

/// Unlike the app's name, so that `pkill -9 sightline` leaves the supervisor to do its work.
#[cfg(unix)]
pub const NAME: &str = "agent-keeper";

#[cfg(unix)]
mod unix {
    use std::collections::HashSet;
    use std::ffi::{OsStr, OsString};
    use std::fs::File;
    use std::io::{self, Read, Write};
    use std::os::unix::process::CommandExt;
    use std::process::{ChildStdin, Command, Stdio};
    use std::sync::mpsc::{self, Sender, TrySendError};
    use std::thread;
    use std::time::Duration;

    use rustix::io::Errno;
    use rustix::process::{self, Pid, Signal, WaitOptions};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT};
    use signal_hook::iterator::Signals;
    use sysinfo::{ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

    /// Agents exit by themselves when stdin closes, and save their session on the way.
    const TIME_TO_EXIT: Duration = Duration::from_millis(1500);
    /// The rounds of SIGTERM come first, so that a `git` can still remove its lock file.
    const POLITE_ROUNDS: u32 = 10;
    const ROUNDS: u32 = 100;
    const ROUND: Duration = Duration::from_millis(30);
    /// Of up to 64 KiB each. An agent that leaves more of its input unread is ended.
    const UNREAD_CHUNKS: usize = 8192;

    enum End {
        AppGone,
        AgentExited(i32),
    }

    pub fn supervise(
        program: &OsStr,
        args: impl Iterator<Item = OsString>,
        flag: &OsStr,
    ) -> io::Result<i32> {
        #[cfg(target_os = "linux")]
        {
            // Orphans then come to us instead of init, so that even a daemon stays a descendant.
            process::set_child_subreaper(Some(process::getpid()))?;
            rustix::thread::set_name(&std::ffi::CString::new(super::NAME)?)?;
        }
        let system = System::new().map_err(|error| io::Error::other(error.to_string()))?;
        let mut tree = Tree { system, members: HashSet::new() };
        let (ends, end) = mpsc::channel();
        let mut command = Command::new(program);
        command.args(args);
        let agent_id = if flag == super::TERMINAL_FLAG {
            start_in_terminal(command, ends.clone())?
        } else if flag == super::COMMAND_FLAG {
            start_without_input(command, ends.clone())?
        } else {
            start_on_pipes(command, ends.clone())?
        };
        thread::spawn(move || reap(agent_id, &ends));

        let mut last = end.recv().ok();
        if matches!(last, Some(End::AppGone)) && flag != super::COMMAND_FLAG {
            // Where orphans go to init, the agent's children can only be found while it lives.
            tree.living();
            last = end.recv_timeout(TIME_TO_EXIT).ok();
        }
        tree.end();
        Ok(match last {
            Some(End::AgentExited(status)) => status,
            _ => 1,
        })
    }

    fn start_on_pipes(mut command: Command, ends: Sender<End>) -> io::Result<Pid> {
        let mut agent = command.stdin(Stdio::piped()).process_group(0).spawn()?;
        let stdin = agent.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
        // Otherwise our copy would keep the pipe open after the agent has closed its own.
        rustix::stdio::dup2_stdout(File::options().write(true).open("/dev/null")?)?;
        thread::spawn(move || relay(stdin, &ends));
        Ok(Pid::from_child(&agent))
    }

    fn start_without_input(mut command: Command, ends: Sender<End>) -> io::Result<Pid> {
        let child = command.stdin(Stdio::null()).process_group(0).spawn()?;
        thread::spawn(move || {
            let _ = io::copy(&mut io::stdin(), &mut io::sink());
            let _ = ends.send(End::AppGone);
        });
        Ok(Pid::from_child(&child))
    }

    /// The agent shares our process group, so the keys' signals reach both. They are meant for it.
    fn start_in_terminal(mut command: Command, ends: Sender<End>) -> io::Result<Pid> {
        let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT])?;
        let agent = Pid::from_child(&command.spawn()?);
        thread::spawn(move || {
            for _ in signals.forever().filter(|&signal| signal == SIGHUP) {
                let _ = ends.send(End::AppGone);
                let _ = process::kill_process(agent, Signal::HUP);
            }
        });
        Ok(agent)
    }

    /// Reading never waits for writing, so the pipe's end is seen even if the agent reads nothing.
    fn relay(mut agent: ChildStdin, ends: &Sender<End>) {
        let (chunks, queue) = mpsc::sync_channel::<Vec<u8>>(UNREAD_CHUNKS);
        thread::spawn(move || queue.into_iter().try_for_each(|chunk| agent.write_all(&chunk)));
        let mut buffer = vec![0; 64 << 10];
        while let Ok(length @ 1..) = io::stdin().read(&mut buffer) {
            if let Err(TrySendError::Full(_)) = chunks.try_send(buffer[..length].to_vec()) {
                break;
            }
        }
        let _ = ends.send(End::AppGone);
    }

    fn reap(agent: Pid, ends: &Sender<End>) {
        loop {
            match process::wait(WaitOptions::empty()) {
                Ok(Some((id, status))) if id == agent => {
                    let by_signal = status.terminating_signal().map(|signal| 128 + signal);
                    let _ = ends
                        .send(End::AgentExited(status.exit_status().or(by_signal).unwrap_or(1)));
                }
                Ok(_) | Err(Errno::INTR) => {}
                Err(_) => return,
            }
        }
    }

    /// The processes that were ever seen below this one, by id and start time: ids are reused.
    struct Tree {
        system: System,
        members: HashSet<(sysinfo::Pid, u64)>,
    }

    impl Tree {
        fn end(&mut self) {
            for round in 0..ROUNDS {
                let living = self.living();
                if living.is_empty() {
                    return;
                }
                let signal = match round {
                    0 => Some(Signal::TERM),
                    POLITE_ROUNDS.. => Some(Signal::KILL),
                    _ => None,
                };
                for (id, signal) in living.into_iter().zip(signal.into_iter().cycle()) {
                    let _ = process::kill_process(id, signal);
                }
                thread::sleep(ROUND);
            }
        }

        fn living(&mut self) -> Vec<Pid> {
            let nothing_more = ProcessRefreshKind::nothing().without_tasks();
            self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, nothing_more);
            let own = sysinfo::Pid::from_u32(std::process::id());
            let mut found = HashSet::from([own]);
            let mut living = Vec::new();
            loop {
                let count = found.len();
                for (&id, it) in self.system.processes() {
                    // The app started this process as the leader of a new session.
                    let belongs = it.parent().is_some_and(|parent| found.contains(&parent))
                        || it.session_id() == Some(own)
                        || self.members.contains(&(id, it.start_time()));
                    if belongs && found.insert(id) && it.status() != ProcessStatus::Zombie {
                        self.members.insert((id, it.start_time()));
                        living.extend(Pid::from_raw(id.as_u32().cast_signed()));
                    }
                }
                if found.len() == count {
                    return living;
                }
            }
        }
    }
}
