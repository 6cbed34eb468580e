//! The processes as one chat's agent has them: only its project's, and with its own environment.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sightline_model::{Result, ThreadId};
use sightline_sandbox::FileView;
use sightline_support::blocking;

use crate::adopted::AdoptedProcess;
use crate::launch::{CommandShell, Launch};
use crate::leftovers::attribution::CommandCall;
use crate::leftovers::search::{AgentTree, Leftover, find_leftover};
use crate::log::buffer::ProcessLog;
use crate::process::{Process, RunStart};
use crate::registry::{AgentSurroundings, Processes};
use crate::sandbox::{ChatSandbox, OutsidePermit};

#[derive(Clone)]
pub struct ChatProcesses {
    processes: Arc<Processes>,
    agent: Arc<AgentSurroundings>,
    sandbox: Option<Arc<ChatSandbox>>,
}

/// Finds a file, given the function that turns a folder as the agent sees it into the real one.
pub type FindLog = Box<dyn FnOnce(&dyn Fn(&Path) -> Option<PathBuf>) -> Option<PathBuf> + Send>;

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
    pub find_log: Option<FindLog>,
}

impl ChatProcesses {
    /// Returns `None` unless the chat's agent has started, and once its sandbox has been closed.
    pub fn of(processes: &Arc<Processes>, thread: &ThreadId) -> Option<Self> {
        let sandbox = match processes.sandbox_of(thread) {
            Some(sandbox) => Some(sandbox.upgrade()?),
            None => None,
        };
        Some(Self { processes: processes.clone(), agent: processes.agent_of(thread)?, sandbox })
    }

    /// Adds to a command's output why the sandbox has kept something from it, if it has.
    pub async fn explain_blocked(&self, mut output: String) -> String {
        let Some(sandbox) = &self.sandbox else { return output };
        let AgentSurroundings { environment, folder, .. } = &*self.agent;
        for blocked in sandbox.find_blocked(environment, output.clone(), folder.clone()).await {
            output = format!("{}\n{}", output.trim_end(), sandbox.report_blocked(blocked));
        }
        output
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
        let tree = AgentTree { supervisor, helpers, listed, is_sandboxed: self.sandbox.is_some() };
        let Leftover { family, started_at, folder, mut files } =
            find_leftover(tree, call.clone(), other_commands).await?;
        let find_log = search.find_log;
        if let Some(find_log) = find_log
            && let Some(file) = self.open_log(find_log).await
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

    /// A sandboxed agent could make its log a link to a hidden file, so the sandbox is asked.
    async fn open_log(&self, find_log: FindLog) -> Option<File> {
        let files = match &self.sandbox {
            Some(sandbox) => Some(sandbox.get().files(&self.agent.environment).await.ok()?),
            None => None,
        };
        let real = move |path: &Path| match files.as_ref().map(|files| files.read(path)) {
            None => Some(path.to_owned()),
            Some(Ok(FileView::Real(real))) => Some(real),
            Some(_) => None,
        };
        blocking(move || File::open(real(&find_log(&real)?).filter(|it| it.is_file())?).ok()).await
    }

    pub(crate) fn all(&self) -> &Processes {
        &self.processes
    }

    pub(crate) fn thread(&self) -> &ThreadId {
        &self.agent.starter.thread
    }

    pub(crate) fn launch(&self, command: String, folder: PathBuf) -> Launch {
        let environment = self.agent.environment.clone();
        let sandbox = self.sandbox.clone();
        Launch { command, folder, environment, shell: CommandShell::Agent, sandbox }
    }

    /// Like `launch`, but a line that the guardrails have let out of the sandbox runs outside.
    pub(crate) fn permitted_launch(&self, command: String, folder: PathBuf) -> Launch {
        let fits = |permit: &_| matches!(permit, OutsidePermit::Line(line) if *line == command);
        let sandbox = self.sandbox.clone().filter(|sandbox| !sandbox.take_permit(fits));
        Launch { sandbox, ..self.launch(command, folder) }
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
