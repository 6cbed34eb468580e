//! The processes as one chat's agent has them: only its project's, and with its own environment.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;

use sightline_model::{Result, ThreadId};
use sightline_support::blocking;

use crate::adopted::AdoptedProcess;
use crate::launch::{CommandShell, Launch};
use crate::leftovers::attribution::CommandCall;
use crate::leftovers::search::{AgentTree, Leftover, find_leftover};
use crate::log::buffer::ProcessLog;
use crate::process::{Process, RunStart};
use crate::registry::{AgentSurroundings, Processes};

#[derive(Clone)]
pub struct ChatProcesses {
    processes: Arc<Processes>,
    agent: Arc<AgentSurroundings>,
}

/// What is known when an outside agent's command may have left something running.
pub struct LeftoverSearch {
    /// The system's id for the agent's supervisor.
    pub supervisor: u32,
    /// The ids of the processes that ran below it before the first prompt.
    pub helpers: Vec<u32>,
    pub call: CommandCall,
    /// The command lines of the agent's other calls that haven't ended.
    pub other_commands: Vec<String>,
    /// The folder that the call names, if it names one.
    pub folder: Option<PathBuf>,
    /// The output so far, if the agent goes on reporting it.
    pub reported_output: Option<String>,
    /// Finds the file in which the agent keeps the output. This may block.
    pub find_log: Box<dyn FnOnce() -> Option<PathBuf> + Send>,
}

impl ChatProcesses {
    /// Returns `None` unless the chat's agent has started.
    pub fn of(processes: &Arc<Processes>, thread: &ThreadId) -> Option<Self> {
        Some(Self { processes: processes.clone(), agent: processes.agent_of(thread)? })
    }

    pub fn surroundings(&self) -> &AgentSurroundings {
        &self.agent
    }

    /// Whether a listed process runs below the agent, and would end with it.
    pub fn has_adopted_process(&self) -> bool {
        let started = self.started();
        started.iter().any(|process| process.is(|it| it.ends_with_chat && !it.state.has_ended()))
    }

    /// Lists what the call has left running below the agent, if it has left anything.
    pub async fn adopt_leftover(self, search: LeftoverSearch) -> Option<AdoptedProcess> {
        let LeftoverSearch { supervisor, helpers, call, other_commands, .. } = search;
        let listed = self.started().iter().map(|process| process.family()).collect();
        let tree = AgentTree { supervisor, helpers, listed };
        let Leftover { family, started_at, folder, mut files } =
            find_leftover(tree, call.clone(), other_commands).await?;
        let find_log = search.find_log;
        if let Some(file) =
            blocking(move || File::open(find_log().filter(|it| it.is_file())?).ok()).await
        {
            files.add(file);
        }

        // After a `cd`, the process's folder isn't the one in which the command must start again.
        let moves =
            call.command.split([' ', '\n', ';', '&', '(']).any(|it| ["cd", "pushd"].contains(&it));
        let named =
            self.agent.folder.join(search.folder.unwrap_or_default()).components().collect();
        let launch = self.launch(call.command, folder.filter(|_| !moves).unwrap_or(named));
        let has_log = search.reported_output.is_some() || !files.is_empty();
        let mut log = ProcessLog::default();
        log.append(&search.reported_output.unwrap_or_default());
        Some(self.add(launch, log, |process| {
            process.begin_run(RunStart { at: started_at, family, has_log, is_below_agent: true });
            AdoptedProcess::follow(process.clone(), files)
        }))
    }

    pub(crate) fn all(&self) -> &Processes {
        &self.processes
    }

    pub(crate) fn thread(&self) -> &ThreadId {
        &self.agent.starter.thread
    }

    pub(crate) fn launch(&self, command: String, folder: PathBuf) -> Launch {
        let environment = self.agent.environment.clone();
        Launch { command, folder, environment, shell: CommandShell::Agent }
    }

    pub(crate) async fn start(&self, launch: Launch) -> Result<Arc<Process>> {
        self.processes.launch(self.agent.project, Some(self.agent.starter.clone()), launch).await
    }

    /// Lists something that runs already, whose run `begin` must begin.
    pub(crate) fn add<T>(
        &self,
        launch: Launch,
        log: ProcessLog,
        begin: impl FnOnce(&Arc<Process>) -> T,
    ) -> T {
        let starter = Some(self.agent.starter.clone());
        self.processes.entries().add(self.agent.project, starter, launch, log, begin)
    }

    /// The processes of the chat's project, whoever has started them.
    pub(crate) fn of_project(&self) -> Vec<Arc<Process>> {
        self.processes.entries().matching(|info| info.project == self.agent.project)
    }

    fn started(&self) -> Vec<Arc<Process>> {
        self.processes.entries().matching(|info| {
            info.starter.as_ref().is_some_and(|starter| starter.thread == *self.thread())
        })
    }
}
