//! Follows a run that has a supervisor of its own, from its start to its end.

use std::sync::Arc;

use sightline_exec::process_table::ProcessTable;
use sightline_exec::{CommandTree, TreeEvent};
use sightline_support::blocking;
use tokio::time::{MissedTickBehavior, interval};
use tracing::Instrument;

use crate::launch::StartedTree;
use crate::log::files::{FILE_INTERVAL, OutputFiles};
use crate::process::{Process, RunStart};

/// Makes `started` the process's run. `has_outlived_shell` says that its shell has exited already.
pub fn begin(process: &Arc<Process>, started: StartedTree, has_outlived_shell: bool) {
    let StartedTree { tree, family, at } = started;
    process.begin_run(RunStart { at, family, has_log: true, is_below_agent: false });
    let span = tracing::info_span!(parent: None, "process", id = %process.id());
    tokio::spawn(follow(process.clone(), tree, has_outlived_shell).instrument(span));
}

async fn follow(process: Arc<Process>, mut tree: CommandTree, has_outlived_shell: bool) {
    let mut files = OutputFiles::default();
    if has_outlived_shell {
        files = open_files(&process).await;
    }
    let mut file_timer = interval(FILE_INTERVAL);
    file_timer.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut is_stopping = false;
    let status = loop {
        tokio::select! {
            event = tree.next_event() => match event {
                TreeEvent::Printed(text) => process.print(&text),
                TreeEvent::ShellExited(_) => files = open_files(&process).await,
                TreeEvent::Ended(status) => break status,
            },
            () = process.stop_requested(), if !is_stopping => {
                is_stopping = true;
                tree.stop();
            }
            _ = file_timer.tick(), if !files.is_empty() => files = print_new(&process, files).await,
        }
    };
    print_new(&process, files).await;
    process.end_run(status);
}

/// A command that is put in the background with `&` often has its output sent to a file.
async fn open_files(process: &Process) -> OutputFiles {
    let mut family = process.family();
    blocking(move || {
        family.refresh(&ProcessTable::read());
        OutputFiles::of_family(&family)
    })
    .await
}

async fn print_new(process: &Arc<Process>, mut files: OutputFiles) -> OutputFiles {
    let process = process.clone();
    blocking(move || {
        process.print(&files.read_new());
        files
    })
    .await
}
