//! Tells clients of changes in the list of processes, and sends each the logs that it watches.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use sightline_model::ProcessId;
use sightline_processes::{LogWatcher, Processes};
use sightline_protocol::Event;
use sightline_support::locked;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

use crate::clients::{ClientHandle, Clients};

/// The tasks that send logs to one client.
pub(crate) struct LogWatches {
    lifetime: CancellationToken,
    tasks: Mutex<HashMap<ProcessId, AbortOnDropHandle<()>>>,
}

impl LogWatches {
    /// Every watch ends when `lifetime` is cancelled.
    pub fn new(lifetime: &CancellationToken) -> Self {
        Self { lifetime: lifetime.clone(), tasks: Mutex::default() }
    }

    /// Starts to send a log, in place of an earlier watch of it.
    pub fn start(&self, client: Arc<ClientHandle>, process: ProcessId, mut log: LogWatcher) {
        let mut tasks = locked(&self.tasks);
        tasks.retain(|watched, task| *watched != process && !task.is_finished());
        let lifetime = self.lifetime.clone();
        let id = process.clone();
        let task = tokio::spawn(async move {
            while let Some(Some(output)) = lifetime.run_until_cancelled(log.next_output()).await {
                client.emit(&Event::ProcessOutput { process: id.clone(), output });
            }
        });
        tasks.insert(process, AbortOnDropHandle::new(task));
    }

    pub fn stop(&self, process: &ProcessId) {
        locked(&self.tasks).remove(process);
    }
}

/// Returns the task that sends the list to every client whenever it changes, until the host has gone.
pub(crate) fn announce_processes(
    processes: &Arc<Processes>,
    clients: Arc<Clients>,
) -> impl Future<Output = ()> + use<> {
    let mut changes = processes.changes();
    let processes = Arc::downgrade(processes);
    async move {
        while changes.changed().await.is_ok()
            && let Some(processes) = processes.upgrade()
        {
            clients.broadcast(&Event::Processes { processes: processes.list() });
        }
    }
}
