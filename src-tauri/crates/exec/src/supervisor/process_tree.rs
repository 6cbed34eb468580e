//! Finds and ends every process below the supervisor.

use std::collections::HashSet;
use std::time::{Duration, Instant};
use std::{io, thread};

use rustix::process::{Pid, Signal, kill_process};
use sysinfo::{ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

/// How long SIGKILL is repeated for a process that doesn't go.
const KILL_TIMEOUT: Duration = Duration::from_secs(3);
const ROUND_INTERVAL: Duration = Duration::from_millis(30);

pub(super) struct ProcessTree {
    system: System,
    /// Every process that was ever seen in the tree, by id and start time, because ids are reused.
    members: HashSet<(sysinfo::Pid, u64)>,
}

impl ProcessTree {
    pub fn new() -> io::Result<Self> {
        let system = System::new().map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self { system, members: HashSet::new() })
    }

    /// Sends SIGTERM to every member, and after `grace` SIGKILL until none is left.
    pub fn terminate(&mut self, grace: Duration) {
        let mut first_signal_at: Option<Instant> = None;
        loop {
            let living = self.refresh();
            if living.is_empty() {
                return;
            }
            let signal = match first_signal_at.map(|time| time.elapsed()) {
                None => Some(Signal::TERM),
                Some(elapsed) if elapsed < grace => None,
                Some(elapsed) if elapsed < grace + KILL_TIMEOUT => Some(Signal::KILL),
                Some(_) => return,
            };
            first_signal_at.get_or_insert_with(Instant::now);
            if let Some(signal) = signal {
                for id in living {
                    // The process may have exited since it was listed.
                    let _ = kill_process(id, signal);
                }
            }
            thread::sleep(ROUND_INTERVAL);
        }
    }

    /// Records the current members of the tree, and returns the living ones.
    pub fn refresh(&mut self) -> Vec<Pid> {
        let basics = ProcessRefreshKind::nothing().without_tasks();
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, basics);
        let supervisor = sysinfo::Pid::from_u32(std::process::id());
        let mut found = HashSet::from([supervisor]);
        let mut living = Vec::new();
        loop {
            let count = found.len();
            for (&id, process) in self.system.processes() {
                // The host started the supervisor as the leader of a new session.
                let belongs = process.parent().is_some_and(|parent| found.contains(&parent))
                    || process.session_id() == Some(supervisor)
                    || self.members.contains(&(id, process.start_time()));
                if belongs && found.insert(id) && process.status() != ProcessStatus::Zombie {
                    self.members.insert((id, process.start_time()));
                    living.extend(Pid::from_raw(id.as_u32().cast_signed()));
                }
            }
            if found.len() == count {
                return living;
            }
        }
    }
}
