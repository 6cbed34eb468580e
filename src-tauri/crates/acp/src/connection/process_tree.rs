//! What a connection's task has learnt of the processes below its agent. The built-in agent has none.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use futures::FutureExt;
use futures::future::BoxFuture;
use sightline_exec::process_table::{ProcessTable, read_details};
use sightline_exec::{ProcessSet, descendants};
use sightline_mcp::SHIM_FLAG;
use sightline_model::ToolCall;
use sightline_processes::{
    AdoptedProcess, AgentSurroundings, CallProgress, ChatProcesses, CommandCall, FindLog,
    LeftoverSearch, ProcessStarter, Processes,
};
use sightline_support::blocking;

use crate::catalogue::definition::AgentDefinition;
use crate::catalogue::quirks::Quirks;
use crate::connection::options::ConnectionOptions;
use crate::settings_files::locations::SettingsLocations;

/// The arguments in which agents name a command's folder.
const FOLDER_ARGUMENTS: [&str; 3] = ["workdir", "directory", "cwd"];

/// Only the connection's task sets the cells, and it sets each once.
#[derive(Default)]
pub(super) struct AgentProcesses {
    agent: OnceLock<OutsideAgent>,
    /// The descendants that ran before the first prompt, such as MCP servers.
    baseline: OnceLock<ProcessSet>,
}

struct OutsideAgent {
    /// The system's id for the agent's supervisor.
    id: u32,
    quirks: &'static Quirks,
    locations: SettingsLocations,
    chat: ChatProcesses,
}

impl AgentProcesses {
    /// Notes that the agent has started, as the process `id` unless it is the built-in one.
    pub fn note_start(
        &self,
        processes: &Arc<Processes>,
        options: &ConnectionOptions,
        agent: &AgentDefinition,
        id: Option<u32>,
        locations: SettingsLocations,
    ) {
        processes.note_agent(AgentSurroundings {
            starter: ProcessStarter { thread: options.thread.clone(), agent: agent.name.clone() },
            project: options.project,
            folder: locations.root.clone(),
            environment: locations.environment.clone(),
        });
        if let (Some(id), Some(chat)) = (id, ChatProcesses::of(processes, &options.thread)) {
            let _ = self.agent.set(OutsideAgent { id, quirks: agent.quirks, locations, chat });
        }
    }

    pub async fn record_baseline(&self) {
        if let Some(agent) = self.agent.get() {
            let _ = self.baseline.set(descendants::list(agent.id).await);
        }
    }

    /// Whether an outside agent has been prompted, so that its calls are real and no replay.
    pub fn is_prompted(&self) -> bool {
        self.baseline.get().is_some()
    }

    pub fn leaves_commands_open(&self) -> bool {
        self.agent.get().is_some_and(|agent| agent.quirks.leaves_commands_open)
    }

    /// Whether a process that the agent has started since its first prompt still runs, other than
    /// a helper of its own.
    pub async fn has_new(&self) -> bool {
        let (Some(agent), Some(baseline)) = (self.agent.get(), self.baseline.get()) else {
            return false;
        };
        let running = descendants::list(agent.id).await;
        let new: Vec<_> = running.difference(baseline).map(|(id, _)| id.as_u32()).collect();
        let supervisor = agent.id;
        agent.chat.has_adopted_process()
            || blocking(move || new.into_iter().any(|id| !is_helper(id, supervisor))).await
    }

    pub async fn kill(&self) {
        if let Some(agent) = self.agent.get() {
            descendants::kill(agent.id).await;
        }
    }

    /// Returns the search that lists what a call has left running. `since` is when the call began.
    pub fn search(
        &self,
        call: &ToolCall,
        since: i64,
        progress: CallProgress,
        other_commands: Vec<String>,
    ) -> Option<BoxFuture<'static, Option<AdoptedProcess>>> {
        let agent = self.agent.get()?;
        let log_pattern = agent.quirks.background_log.as_ref().and_then(|log| {
            let id = log.announcement.0.captures(&call.output)?.get(1)?;
            Some(log.file.replace("{id}", id.as_str()))
        });
        let progress = if log_pattern.is_some() { CallProgress::Backgrounded } else { progress };
        let locations = agent.locations.clone();
        let search = LeftoverSearch {
            supervisor: agent.id,
            helpers: self.baseline.get()?.iter().map(|(id, _)| id.as_u32()).collect(),
            call: CommandCall { command: command_of(call), since, progress },
            other_commands,
            folder: FOLDER_ARGUMENTS
                .into_iter()
                .find_map(|name| call.argument(name))
                .map(PathBuf::from),
            reported_output: call.is_open().then(|| call.output.clone()),
            find_log: log_pattern.map(|pattern| -> FindLog {
                Box::new(move |locate| locations.files_through(&pattern, locate).pop())
            }),
        };
        Some(agent.chat.clone().adopt_leftover(search).boxed())
    }
}

/// Whether the agent talks to this process through a pipe, as it does to a shim that has started
/// late or to a check of its login. A command gets a session of its own, or loses its parent.
fn is_helper(id: u32, supervisor: u32) -> bool {
    let Some(row) = ProcessTable::read_some([id]).get(id).copied() else { return true };
    let details = read_details(id);
    let is_attached = row.session != Some(id) && row.parent != Some(supervisor);
    (details.reads_pipe && is_attached) || details.words.iter().any(|word| word == SHIM_FLAG)
}

/// Gemini CLI gives a command only as its call's title.
pub(super) fn command_of(call: &ToolCall) -> String {
    call.command.clone().unwrap_or_else(|| call.title.clone())
}
