//! The list of every project's processes, with its bounds, and the task that keeps their ports current.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use sightline_model::{Error, ProcessId, ProjectId, Result};
use sightline_support::{blocking, locked, now};
use tokio::sync::{Notify, watch};
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;

use crate::info::{ProcessInfo, ProcessStarter};
use crate::launch::Launch;
use crate::log::buffer::ProcessLog;
use crate::ports::listening_ports;
use crate::process::Process;

/// The most processes that can be started in a project while as many run there.
const MAX_RUNNING: usize = 32;
/// When a process is added, its project keeps this many that have ended.
const MAX_ENDED: usize = 20;
/// The bounds of the time between two looks at the ports, in milliseconds.
const MIN_PORT_INTERVAL: i64 = 200;
const MAX_PORT_INTERVAL: i64 = 5000;

type Entries = Arc<Mutex<Vec<Arc<Process>>>>;

#[derive(Default)]
pub struct ProcessList {
    /// The processes, oldest first.
    entries: Entries,
    changed: watch::Sender<()>,
    run_began: Arc<Notify>,
    port_task: OnceLock<AbortOnDropHandle<()>>,
}

impl ProcessList {
    pub fn changes(&self) -> watch::Receiver<()> {
        self.changed.subscribe()
    }

    pub fn matching(&self, test: impl Fn(&ProcessInfo) -> bool) -> Vec<Arc<Process>> {
        locked(&self.entries).iter().filter(|process| process.is(&test)).cloned().collect()
    }

    pub fn find(&self, id: &ProcessId) -> Result<Arc<Process>> {
        self.matching(|info| info.id == *id).pop().ok_or(Error::ProcessMissing)
    }

    pub fn check_room(&self, project: ProjectId) -> Result<()> {
        let running = self.matching(|info| info.project == project && !info.state.has_ended());
        if running.len() >= MAX_RUNNING {
            return Err(Error::ProcessLimit { limit: MAX_RUNNING });
        }
        Ok(())
    }

    /// Adds a process, whose first run `begin` must begin.
    pub fn add<T>(
        &self,
        project: ProjectId,
        starter: Option<ProcessStarter>,
        launch: Launch,
        log: ProcessLog,
        begin: impl FnOnce(&Arc<Process>) -> T,
    ) -> T {
        let process = Arc::new(Process::new(project, starter, launch, log, self.changed.clone()));
        let mut entries = locked(&self.entries);
        let ended = entries.iter().map(|entry| entry.info()).filter(|info| info.project == project);
        let mut ended: Vec<_> = ended.filter_map(|info| Some((info.ended_at?, info.id))).collect();
        ended.sort_by_key(|(ended_at, _)| *ended_at);
        ended.truncate(ended.len().saturating_sub(MAX_ENDED));
        entries.retain(|entry| !ended.iter().any(|(_, id)| entry.is(|info| info.id == *id)));
        entries.push(process.clone());
        self.wake_port_task();
        begin(&process)
    }

    /// Has `begin` begin another run, unless the process has left the list.
    pub fn run_again(&self, process: &Arc<Process>, begin: impl FnOnce()) -> Result<()> {
        let entries = locked(&self.entries);
        if !entries.iter().any(|entry| Arc::ptr_eq(entry, process)) {
            return Err(Error::ProcessMissing);
        }
        self.wake_port_task();
        begin();
        Ok(())
    }

    /// Takes processes off the list, and returns them.
    pub fn remove(&self, test: impl Fn(&ProcessInfo) -> bool) -> Vec<Arc<Process>> {
        let removed: Vec<_> =
            locked(&self.entries).extract_if(.., |process| process.is(&test)).collect();
        if !removed.is_empty() {
            self.changed.send_replace(());
        }
        removed
    }

    fn wake_port_task(&self) {
        self.port_task.get_or_init(|| {
            let task = keep_ports_current(self.entries.clone(), self.run_began.clone());
            AbortOnDropHandle::new(tokio::spawn(task))
        });
        self.run_began.notify_one();
    }
}

/// Looks at the ports often while a process is young, ever less often later, and never while none runs.
async fn keep_ports_current(entries: Entries, run_began: Arc<Notify>) {
    loop {
        let mut running = locked(&entries).clone();
        running.retain(|process| !process.has_ended());
        let starts: Vec<_> = running.iter().map(|process| process.info().started_at).collect();
        let Some(latest_start) = starts.iter().max().copied() else {
            run_began.notified().await;
            continue;
        };
        let families = running.iter().map(|process| process.family()).collect();
        let ports = blocking(move || listening_ports(families)).await;
        for ((process, started_at), ports) in running.into_iter().zip(starts).zip(ports) {
            process.update(|info| {
                if info.started_at == started_at && !info.state.has_ended() {
                    info.ports = ports;
                }
            });
        }
        let interval = ((now() - latest_start) / 8).clamp(MIN_PORT_INTERVAL, MAX_PORT_INTERVAL);
        let _ =
            timeout(Duration::from_millis(interval.cast_unsigned()), run_began.notified()).await;
    }
}
