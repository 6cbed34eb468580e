//! What runs below a process of ours.

use std::collections::HashSet;
use std::path::PathBuf;

use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind};

use crate::on_disk;

/// By id and start time, because ids are reused.
pub type Offspring = HashSet<(Pid, u64)>;

pub async fn of(process: u32) -> Offspring {
    on_disk(move || {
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

pub async fn working_folder(process: u32) -> Option<PathBuf> {
    on_disk(move || {
        let (mut system, id) = (System::new().ok()?, Pid::from_u32(process));
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_cwd(UpdateKind::Always);
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), true, wanted);
        system.process(id)?.cwd().map(PathBuf::from)
    })
    .await
}
