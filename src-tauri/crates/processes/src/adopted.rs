//! Follows a run that is below an outside agent, which Sightline can only watch and end.

use std::sync::{Arc, OnceLock};

use sightline_exec::process_table::ProcessTable;
use sightline_model::ProcessId;
use sightline_support::blocking;
use tokio::time::timeout;
use tracing::Instrument;

use crate::info::ProcessState;
use crate::log::files::{FILE_INTERVAL, OutputFiles};
use crate::process::Process;

/// The handle through which an agent's reports reach the process that it has left running. After a
/// restart the run is Sightline's own, and the reports are ignored.
pub struct AdoptedProcess {
    process: Arc<Process>,
    reported_status: Arc<OnceLock<i32>>,
}

impl AdoptedProcess {
    /// Starts to follow a process whose run has begun.
    pub(crate) fn follow(process: Arc<Process>, files: OutputFiles) -> Self {
        let reported_status = Arc::<OnceLock<i32>>::default();
        let span = tracing::info_span!(parent: None, "process", id = %process.id());
        tokio::spawn(follow(process.clone(), files, reported_status.clone()).instrument(span));
        Self { process, reported_status }
    }

    pub fn id(&self) -> ProcessId {
        self.process.id()
    }

    pub fn print(&self, text: &str) {
        if self.process.is(|info| info.ends_with_chat) {
            self.process.print(text);
        }
    }

    /// Takes the agent's word for the exit status, which may come before or after the end is seen.
    pub fn report_status(&self, status: i32) {
        // The first report stands.
        let _ = self.reported_status.set(status);
        self.process.update(|info| {
            if info.ends_with_chat && info.state == (ProcessState::Exited { status: None }) {
                info.state = ProcessState::Exited { status: Some(status) };
            }
        });
    }

    /// The end of the log, as plain text without secrets.
    pub fn latest_output(&self) -> String {
        let text = self.process.log().borrow().unread_text(None);
        text.masked(false)
    }
}

async fn follow(process: Arc<Process>, mut files: OutputFiles, status: Arc<OnceLock<i32>>) {
    for round in 1_u64.. {
        if timeout(FILE_INTERVAL, process.stop_requested()).await.is_ok() {
            process.family().terminate().await;
        }
        let watched = process.clone();
        let look = move || {
            let mut family = watched.family();
            // Reading every process is costly, and most of a family is born in its first seconds.
            if round.is_power_of_two() || !family.has_known_survivor() {
                family.refresh(&ProcessTable::read());
            }
            watched.print(&files.read_new());
            (family, files)
        };
        let (family, read_files) = blocking(look).await;
        if family.is_empty() {
            break;
        }
        files = read_files;
        process.set_family(family);
    }
    process.end_run(status.get().copied());
}
