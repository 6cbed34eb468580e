//! What the host and the user can do with the processes of all projects.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, Weak};

use futures::future::join_all;
use sightline_exec::{Environment, Spawner, TreeKind};
use sightline_mask::mask_excerpt;
use sightline_model::{Error, ProcessId, ProjectId, Result, ThreadId};
use sightline_support::{blocking, locked};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use crate::info::{ProcessInfo, ProcessOutput, ProcessStarter};
use crate::launch::{CommandShell, Launch};
use crate::list::ProcessList;
use crate::log::buffer::ProcessLog;
use crate::log::plain::plain_text;
use crate::log::watcher::LogWatcher;
use crate::own_run;
use crate::process::Process;
use crate::sandbox::ChatSandbox;

pub struct Processes {
    spawner: Arc<Spawner>,
    list: ProcessList,
    /// The surroundings in which each chat's agent last started.
    agents: Mutex<HashMap<ThreadId, Arc<AgentSurroundings>>>,
    /// The sandbox of each thread whose agent was last started in one. The thread and its processes
    /// keep it open.
    sandboxes: Mutex<HashMap<ThreadId, Weak<ChatSandbox>>>,
    /// The token that moves each running command of the built-in agent, by the id of its call.
    movable: Mutex<HashMap<String, CancellationToken>>,
}

/// Where a chat's agent runs, and with which variables. Its processes get no more.
pub struct AgentSurroundings {
    pub starter: ProcessStarter,
    pub project: ProjectId,
    /// The project's root, with links resolved.
    pub folder: PathBuf,
    pub environment: Environment,
}

impl Processes {
    pub fn new(spawner: Arc<Spawner>) -> Self {
        let list = ProcessList::default();
        Self {
            spawner,
            list,
            agents: Mutex::default(),
            sandboxes: Mutex::default(),
            movable: Mutex::default(),
        }
    }

    /// The processes of every project, oldest first.
    pub fn list(&self) -> Vec<ProcessInfo> {
        self.list.matching(|_| true).iter().map(|process| process.info()).collect()
    }

    pub fn info(&self, id: &ProcessId) -> Result<ProcessInfo> {
        Ok(self.list.find(id)?.info())
    }

    /// Returns a channel that changes whenever the list does.
    pub fn changes(&self) -> watch::Receiver<()> {
        self.list.changes()
    }

    /// Starts a command of the user's, in the user's shell.
    pub async fn start(
        &self,
        project: ProjectId,
        folder: PathBuf,
        command: &str,
    ) -> Result<ProcessId> {
        let environment = self.spawner.environment().await;
        let command = command.trim().to_owned();
        let launch =
            Launch { command, folder, environment, shell: CommandShell::User, sandbox: None };
        Ok(self.launch(project, None, launch).await?.id())
    }

    pub(crate) async fn launch(
        &self,
        project: ProjectId,
        starter: Option<ProcessStarter>,
        launch: Launch,
    ) -> Result<Arc<Process>> {
        self.list.check_room(project)?;
        let started = launch.start(&self.spawner, TreeKind::Server).await?;
        Ok(self.list.add(project, starter, launch, ProcessLog::default(), |process| {
            own_run::begin(process, started, false);
            process.clone()
        }))
    }

    /// Returns once the process and all its descendants have gone.
    pub async fn stop(&self, id: &ProcessId) -> Result<()> {
        self.list.find(id)?.stop().await;
        Ok(())
    }

    /// Stops the process if it runs, and runs its command again under a supervisor of its own.
    pub async fn restart(&self, id: &ProcessId) -> Result<()> {
        let process = self.list.find(id)?;
        let _only_restart = process.lock_for_restart().await;
        process.stop().await;
        self.list.check_room(process.info().project)?;
        let started = process.launch().start(&self.spawner, TreeKind::Server).await?;
        self.list.run_again(&process, || {
            process.clear_log();
            own_run::begin(&process, started, false);
        })
    }

    /// Takes a process that has ended off the list.
    pub fn dismiss(&self, id: &ProcessId) -> Result<()> {
        self.list.remove(|info| info.id == *id && info.state.has_ended());
        if self.list.find(id).is_ok() { Err(Error::ProcessRunning) } else { Ok(()) }
    }

    pub fn output_after(&self, id: &ProcessId, offset: Option<u64>) -> Result<ProcessOutput> {
        Ok(self.list.find(id)?.log().borrow().output_after(offset))
    }

    pub fn watch_log(&self, id: &ProcessId, offset: Option<u64>) -> Result<LogWatcher> {
        Ok(LogWatcher::new(self.list.find(id)?.log(), offset))
    }

    /// Masks a passage of a log, in which a secret may stand without the name that gives it away.
    pub async fn mask_passage(&self, id: &ProcessId, passage: String) -> String {
        let log = self.output_after(id, None).map(|output| output.text).unwrap_or_default();
        blocking(move || mask_excerpt(&passage, &plain_text(&log)).into_owned()).await
    }

    /// Lets the built-in agent go on while the command of this call runs in the background.
    pub fn move_to_background(&self, call: &str) -> Result<()> {
        locked(&self.movable).get(call).ok_or(Error::ProcessNotMovable)?.cancel();
        Ok(())
    }

    /// Stops the processes that pass the test, and waits until they have gone.
    pub async fn stop_where(&self, test: impl Fn(&ProcessInfo) -> bool) {
        stop_all(self.list.matching(test)).await;
    }

    /// Stops and forgets the processes of a project that has gone.
    pub async fn forget_project(&self, project: ProjectId) {
        stop_all(self.list.remove(|info| info.project == project)).await;
    }

    /// Stops and forgets whatever these chats have started, as its command and log are their text.
    pub async fn forget_threads(&self, threads: &[ThreadId]) {
        locked(&self.agents).retain(|thread, _| !threads.contains(thread));
        locked(&self.sandboxes).retain(|thread, _| !threads.contains(thread));
        let is_theirs = |info: &ProcessInfo| {
            info.starter.as_ref().is_some_and(|starter| threads.contains(&starter.thread))
        };
        stop_all(self.list.remove(is_theirs)).await;
    }

    /// Notes the surroundings of a chat's agent. Call this whenever one starts.
    pub fn note_agent(&self, agent: AgentSurroundings) {
        locked(&self.agents).insert(agent.starter.thread.clone(), Arc::new(agent));
    }

    /// Notes the sandbox in which a thread's agent is about to start, or that it starts in none.
    pub fn note_sandbox(&self, thread: &ThreadId, sandbox: Option<&Arc<ChatSandbox>>) {
        let mut sandboxes = locked(&self.sandboxes);
        match sandbox {
            Some(sandbox) => sandboxes.insert(thread.clone(), Arc::downgrade(sandbox)),
            None => sandboxes.remove(thread),
        };
    }

    /// Returns `None` for a thread whose agent isn't sandboxed.
    pub fn sandbox_of(&self, thread: &ThreadId) -> Option<Weak<ChatSandbox>> {
        locked(&self.sandboxes).get(thread).cloned()
    }

    pub(crate) fn agent_of(&self, thread: &ThreadId) -> Option<Arc<AgentSurroundings>> {
        locked(&self.agents).get(thread).cloned()
    }

    pub(crate) fn spawner(&self) -> &Arc<Spawner> {
        &self.spawner
    }

    pub(crate) fn entries(&self) -> &ProcessList {
        &self.list
    }

    /// Returns the token that `move_to_background` cancels, until `forget_movable`.
    pub(crate) fn note_movable(&self, call: &str) -> CancellationToken {
        locked(&self.movable).entry(call.to_owned()).or_default().clone()
    }

    pub(crate) fn forget_movable(&self, call: &str) {
        locked(&self.movable).remove(call);
    }
}

async fn stop_all(processes: Vec<Arc<Process>>) {
    join_all(processes.iter().map(|process| process.stop())).await;
}
