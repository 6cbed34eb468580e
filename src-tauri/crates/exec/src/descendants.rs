//! Inspects and kills the processes below one that the host has started.

use std::collections::HashSet;
use std::path::PathBuf;

use sightline_support::blocking;
use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind};

/// A set of processes, each named by its id and its start time, because ids are reused.
pub type ProcessSet = HashSet<(Pid, u64)>;

/// Lists the living descendants of a process.
pub async fn list(process_id: u32) -> ProcessSet {
    blocking(move || {
        let Ok(mut system) = System::new() else { return ProcessSet::new() };
        let basics = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, basics);
        let mut found = ProcessSet::new();
        let mut parents = vec![Pid::from_u32(process_id)];
        while let Some(parent) = parents.pop() {
            for (&id, process) in system.processes() {
                if process.parent() == Some(parent)
                    && process.status() != ProcessStatus::Zombie
                    && found.insert((id, process.start_time()))
                {
                    parents.push(id);
                }
            }
        }
        found
    })
    .await
}

/// Kills the descendants of a process without giving them time to clean up. This does nothing on
/// Windows, where a supervised process always ends that way.
pub async fn kill(process_id: u32) {
    #[cfg(unix)]
    for (id, _) in list(process_id).await {
        use rustix::process::{Pid, Signal, kill_process};
        if let Some(id) = Pid::from_raw(id.as_u32().cast_signed()) {
            // The process may have exited since it was listed.
            let _ = kill_process(id, Signal::KILL);
        }
    }
    #[cfg(not(unix))]
    let _ = process_id;
}

/// Returns the current folder of a process, if the system tells it.
pub async fn working_folder(process_id: u32) -> Option<PathBuf> {
    blocking(move || {
        let mut system = System::new().ok()?;
        let id = Pid::from_u32(process_id);
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_cwd(UpdateKind::Always);
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), true, wanted);
        system.process(id)?.cwd().map(PathBuf::from)
    })
    .await
}
