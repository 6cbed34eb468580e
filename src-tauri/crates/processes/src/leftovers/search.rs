//! Looks through the processes below an agent for those that one of its calls has left running.

use std::path::PathBuf;
use std::time::Duration;

use sightline_exec::ProcessFamily;
use sightline_exec::process_table::{ProcessRow, ProcessTable, read_details};
use sightline_support::{blocking, now};
use tokio::time::sleep;

use crate::leftovers::attribution::{
    Attribution, CallProgress, CommandCall, NewProcess, attribute,
};
use crate::log::files::OutputFiles;
use crate::namespaces::is_namespace_init;
use crate::ports::is_listening;

/// How much earlier than the truth the system may put a process's start, in milliseconds.
const START_TIME_ERROR: i64 = 2000;
/// A process that is gone after this time was only on its way out. Some agents end what a command leaves.
const SETTLE_TIME: Duration = Duration::from_millis(150);
/// A command that has run this many milliseconds when the next begins wasn't started together with it.
const PASSED_OVER_AGE: i64 = 8000;

/// The processes below one agent.
pub struct AgentTree {
    pub supervisor: u32,
    /// The ids of the processes that are known to be the agent's own.
    pub helpers: Vec<u32>,
    /// The families that are in the list already.
    pub listed: Vec<ProcessFamily>,
    pub is_sandboxed: bool,
}

/// All that one call has left running.
pub struct Leftover {
    pub family: ProcessFamily,
    /// When it started, in milliseconds since 1970.
    pub started_at: i64,
    /// The current folder of its oldest process.
    pub folder: Option<PathBuf>,
    pub files: OutputFiles,
}

pub async fn find_leftover(
    tree: AgentTree,
    call: CommandCall,
    other_commands: Vec<String>,
) -> Option<Leftover> {
    let CommandCall { since, progress, .. } = call;
    let roots = blocking(move || find_roots(tree, &call, &other_commands)).await;
    let oldest = *roots.iter().min_by_key(|root| root.key.start)?;
    sleep(SETTLE_TIME).await;
    blocking(move || {
        let mut family = ProcessFamily::default();
        for root in &roots {
            family.add(root);
        }
        family.refresh(&ProcessTable::read());
        let started_at = oldest.started_at.max(since);
        let may_be_waited_for = progress == CallProgress::PassedOver
            && now() - started_at < PASSED_OVER_AGE
            && !is_listening(family.clone());
        if family.is_empty() || may_be_waited_for {
            return None;
        }
        let files = OutputFiles::of_family(&family);
        Some(Leftover { family, started_at, folder: read_details(oldest.key.id).folder, files })
    })
    .await
}

/// Returns the topmost processes that belong to the call.
fn find_roots(
    mut tree: AgentTree,
    call: &CommandCall,
    other_commands: &[String],
) -> Vec<ProcessRow> {
    let table = ProcessTable::read();
    for family in &mut tree.listed {
        family.refresh(&table);
    }
    let init = if tree.is_sandboxed { sandbox_init(&table, tree.supervisor) } else { None };
    let reaper = init.unwrap_or(tree.supervisor);
    let mut certain = Vec::new();
    let mut possible = Vec::new();
    let mut parents: Vec<_> = table.get(reaper).into_iter().collect();
    while let Some(parent) = parents.pop() {
        for row in table.children(parent.key) {
            if tree.listed.iter().any(|family| family.contains(row.key)) {
                continue;
            }
            let is_older = row.started_at + START_TIME_ERROR < call.since;
            let attribution = if is_older || tree.helpers.contains(&row.key.id) {
                Attribution::Helper
            } else {
                attribute(&describe(row, reaper), call, other_commands)
            };
            match attribution {
                Attribution::Call => certain.push(*row),
                Attribution::Possible => possible.push(*row),
                Attribution::OtherCall => {}
                Attribution::Helper => parents.push(row),
            }
        }
    }
    if certain.is_empty() {
        certain.extend(possible.into_iter().min_by_key(|row| (row.key.start, row.key.id)));
    }
    certain
}

/// Finds the first process of the agent's sandbox, which takes the orphans in the supervisor's place.
fn sandbox_init(table: &ProcessTable, supervisor: u32) -> Option<u32> {
    let mut rows: Vec<_> = table.get(supervisor).into_iter().collect();
    while let Some(row) = rows.pop() {
        if is_namespace_init(row.key.id) {
            return Some(row.key.id);
        }
        rows.extend(table.children(row.key));
    }
    None
}

fn describe(row: &ProcessRow, reaper: u32) -> NewProcess {
    let details = read_details(row.key.id);
    NewProcess {
        words: details.words,
        // Only on Linux do orphans come to the supervisor.
        is_orphan: cfg!(target_os = "linux") && row.parent == Some(reaper),
        leads_session: row.session == Some(row.key.id),
        reads_pipe: details.reads_pipe,
    }
}
