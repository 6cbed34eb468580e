//! What runs below a process of ours.

use std::collections::HashSet;
use std::path::PathBuf;

use sightline_support::blocking;
use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind};

/// By id and start time, because ids are reused.
pub type Offspring = HashSet<(Pid, u64)>;

pub async fn of(process: u32) -> Offspring {
    blocking(move || {
        let Ok(mut system) = System::new() else { return Offspring::new() };
        let nothing_more = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, nothing_more);
        let (mut found, mut parents) = (Offspring::new(), vec![Pid::from_u32(process)]);
        while let Some(parent) = parents.pop() {
            for (&id, it) in system.processes() {
                let lives = it.status() != ProcessStatus::Zombie;
                if it.parent() == Some(parent) && lives && found.insert((id, it.start_time())) {
                    parents.push(id);
                }
            }
        }
        found
    })
    .await
}

/// Gives them no time to do anything more. On Windows, that is how an agent always ends.
pub async fn kill(process: u32) {
    #[cfg(unix)]
    for (id, _) in of(process).await {
        use rustix::process::{Pid, Signal, kill_process};
        if let Some(id) = Pid::from_raw(id.as_u32().cast_signed()) {
            let _ = kill_process(id, Signal::KILL);
        }
    }
    #[cfg(not(unix))]
    let _ = process;
}

pub async fn working_folder(process: u32) -> Option<PathBuf> {
    blocking(move || {
        let (mut system, id) = (System::new().ok()?, Pid::from_u32(process));
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_cwd(UpdateKind::Always);
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), true, wanted);
        system.process(id)?.cwd().map(PathBuf::from)
    })
    .await
}
