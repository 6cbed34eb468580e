//! A thread's handle on its agent, and the task behind that handle.

use std::convert::Infallible;
use std::sync::Arc;

use sightline_model::{ErrorInfo, Result};
use sightline_support::{Stopwatch, now};
use tokio::sync::{Mutex, mpsc};
use tokio_util::task::AbortOnDropHandle;
use tracing::Instrument;

use crate::connection::command::AgentCommand;
use crate::connection::follower::ProcessFollower;
use crate::connection::options::ConnectionOptions;
use crate::connection::process_tree::AgentProcesses;
use crate::connection::{command_loop, handshake};
use crate::launch::launcher::Launcher;
use crate::launch::starter::StartedAgent;
use crate::messages::event::AgentEvent;
use crate::wire::pipes::StderrTail;
use crate::wire::transport::{EVENT_CAPACITY, OutputSinks, with_peer};

/// One running agent with one session. Dropping this ends the agent and its descendants.
pub struct Connection {
    commands: mpsc::UnboundedSender<AgentCommand>,
    events: mpsc::Receiver<AgentEvent>,
    /// When the queue of events was last seen empty, in milliseconds since 1970.
    empty_at: i64,
    stopwatch: Stopwatch,
    stderr: StderrTail,
    processes: Arc<AgentProcesses>,
    /// This is never locked. The mutex makes the events that the follower holds `Sync`.
    follower: Mutex<ProcessFollower>,
    task: AbortOnDropHandle<()>,
}

impl Connection {
    /// Starts the agent in the background. If that fails, `AgentEvent::Disconnected` says why.
    pub fn open(launcher: Arc<Launcher>, options: ConnectionOptions) -> Self {
        let (commands, command_queue) = mpsc::unbounded_channel();
        let (event_sender, events) = mpsc::channel(EVENT_CAPACITY);
        let stderr = StderrTail::default();
        let processes = Arc::<AgentProcesses>::default();
        let span = tracing::info_span!("connection", agent = options.agent.as_deref());
        let sinks = OutputSinks {
            events: event_sender.clone(),
            stderr: stderr.clone(),
            log: options.log.clone(),
        };
        let task_processes = processes.clone();
        let task = async move {
            let Err(error) = run(&launcher, &options, command_queue, sinks, task_processes).await;
            let code = ErrorInfo::from(error.clone()).code;
            tracing::info!(%code, "the connection ended");
            let _ = event_sender.send(AgentEvent::Disconnected(error)).await;
        };
        let task = AbortOnDropHandle::new(tokio::spawn(task.instrument(span)));
        let stopwatch = Stopwatch::start();
        let follower = Mutex::new(ProcessFollower::new(processes.clone()));
        Self { commands, events, empty_at: 0, stopwatch, stderr, processes, follower, task }
    }

    /// Sends a command. If the agent has gone, the command is dropped, and
    /// `AgentEvent::Disconnected` is on its way.
    pub fn send(&self, command: AgentCommand) {
        let _ = self.commands.send(command);
    }

    /// Waits for the next event. Dropping the future loses none.
    pub async fn next_event(&mut self) -> Option<AgentEvent> {
        loop {
            if let Some(event) = self.follower.get_mut().next_event().await {
                return Some(event);
            }
            let event = self.receive().await?;
            self.follower.get_mut().push(event, self.empty_at);
        }
    }

    async fn receive(&mut self) -> Option<AgentEvent> {
        let must_wait = self.events.is_empty();
        if must_wait {
            self.empty_at = now();
        }
        let event = tokio::select! {
            biased;
            () = self.stopwatch.tick() => Some(AgentEvent::Tick),
            event = self.events.recv() => event,
        };
        if must_wait {
            self.empty_at = now();
        }
        event
    }

    /// The earliest time at which the latest event can have come, in milliseconds since 1970.
    pub fn event_not_before(&self) -> i64 {
        self.empty_at
    }

    /// For how many seconds the machine has been awake since the connection was opened.
    pub fn age_seconds(&self) -> u32 {
        self.stopwatch.seconds()
    }

    /// Whether a process that the agent has started since its first prompt still runs.
    pub async fn has_new_processes(&self) -> bool {
        self.processes.has_new().await
    }

    /// Ends the agent before it can run the hooks that it would run on its way out.
    pub async fn kill(self) {
        // Once the task has ended, the id may be another process's.
        if !self.task.is_finished() {
            self.processes.kill().await;
        }
    }

    /// The end of what the agent wrote to stderr.
    pub fn stderr(&self) -> String {
        self.stderr.text()
    }
}

/// Starts the agent, opens its session and carries out commands. Returns why the connection ended.
async fn run(
    launcher: &Launcher,
    options: &ConnectionOptions,
    commands: mpsc::UnboundedReceiver<AgentCommand>,
    sinks: OutputSinks,
    processes: Arc<AgentProcesses>,
) -> Result<Infallible> {
    let lease = options.process_slot.clone().lock_owned().await;
    let StartedAgent { agent, process, locations, meta } = launcher
        .starter()
        .start(
            options.agent.as_deref(),
            &options.folder,
            options.thread.clone(),
            Some((&options.servers, &options.sandbox)),
            lease,
        )
        .await?;
    processes.note_start(launcher.processes(), options, &agent, process.id, locations);
    let record_baseline = async move { processes.record_baseline().await };
    let events = sinks.events.clone();
    with_peer(&agent, process, sinks, async |peer| {
        let ready = peer.with_timeout(handshake::open_session(&peer, options, meta)).await?;
        launcher.record_session(&ready.session);
        let _ = events.send(AgentEvent::Ready(ready.clone().into())).await;
        command_loop::run(&peer, &ready, commands, &events, record_baseline).await
    })
    .await
}
