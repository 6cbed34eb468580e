//! One entry of the list: its command, how its latest run stands, and its log.

use std::collections::HashMap;
use std::sync::Mutex;

use sightline_exec::ProcessFamily;
use sightline_mask::{head, mask_command};
use sightline_model::{OsPath, ProcessId, ProjectId, ThreadId};
use sightline_support::{locked, now};
use tokio::sync::watch;

use crate::info::{ProcessInfo, ProcessStarter, ProcessState};
use crate::launch::Launch;
use crate::log::buffer::{ProcessLog, UnreadText};

/// The list carries this much of a command.
const SHOWN_COMMAND_BYTES: usize = 4 << 10;

pub struct Process {
    launch: Launch,
    info: watch::Sender<ProcessInfo>,
    log: watch::Sender<ProcessLog>,
    /// The system's processes that make up the run, as they were last seen.
    family: Mutex<ProcessFamily>,
    /// How far each chat's agent has read the log.
    read_offsets: Mutex<HashMap<ThreadId, u64>>,
    restart_lock: tokio::sync::Mutex<()>,
    list_changed: watch::Sender<()>,
}

/// How a run begins.
pub struct RunStart {
    /// The time, in milliseconds since 1970.
    pub at: i64,
    pub family: ProcessFamily,
    pub has_log: bool,
    pub is_below_agent: bool,
}

impl Process {
    /// Makes an entry whose first run has yet to begin.
    pub fn new(
        project: ProjectId,
        starter: Option<ProcessStarter>,
        launch: Launch,
        log: ProcessLog,
        list_changed: watch::Sender<()>,
    ) -> Self {
        let masked = mask_command(&launch.command);
        let shown = head(&masked, SHOWN_COMMAND_BYTES);
        let info = ProcessInfo {
            id: ProcessId::random(),
            project,
            command: if shown.len() < masked.len() { format!("{shown}…") } else { shown.into() },
            folder: OsPath(launch.folder.clone()),
            starter,
            started_at: 0,
            ended_at: None,
            ports: Vec::new(),
            state: ProcessState::Stopped,
            has_log: false,
            ends_with_chat: false,
            sandboxed: launch.sandbox.is_some(),
        };
        Self {
            launch,
            info: watch::Sender::new(info),
            log: watch::Sender::new(log),
            family: Mutex::default(),
            read_offsets: Mutex::default(),
            restart_lock: tokio::sync::Mutex::default(),
            list_changed,
        }
    }

    pub fn launch(&self) -> &Launch {
        &self.launch
    }

    pub fn id(&self) -> ProcessId {
        self.info.borrow().id.clone()
    }

    pub fn info(&self) -> ProcessInfo {
        self.info.borrow().clone()
    }

    pub fn is(&self, test: impl FnOnce(&ProcessInfo) -> bool) -> bool {
        test(&self.info.borrow())
    }

    pub fn has_ended(&self) -> bool {
        self.is(|info| info.state.has_ended())
    }

    pub async fn wait_until(&self, test: impl FnMut(&ProcessInfo) -> bool) {
        // The sender is this entry's own, so it can't go.
        let _ = self.info.subscribe().wait_for(test).await;
    }

    /// Changes what clients are told, and tells them if anything has changed.
    pub fn update(&self, change: impl FnOnce(&mut ProcessInfo)) {
        let has_changed = self.info.send_if_modified(|info| {
            let before = info.clone();
            change(info);
            *info != before
        });
        if has_changed {
            self.list_changed.send_replace(());
        }
    }

    pub fn begin_run(&self, start: RunStart) {
        self.set_family(start.family);
        self.update(|info| {
            info.started_at = start.at;
            info.ended_at = None;
            info.state = ProcessState::Running;
            info.has_log = start.has_log;
            info.ends_with_chat = start.is_below_agent;
        });
    }

    /// Notes that every process of the run has gone.
    pub fn end_run(&self, status: Option<i32>) {
        self.set_family(ProcessFamily::default());
        self.update(|info| {
            info.ended_at = Some(now());
            info.ports.clear();
            info.state = match info.state {
                ProcessState::Stopping => ProcessState::Stopped,
                _ => ProcessState::Exited { status },
            };
        });
    }

    /// Asks the run's task to end the run.
    pub fn request_stop(&self) {
        self.update(|info| {
            if info.state == ProcessState::Running {
                info.state = ProcessState::Stopping;
            }
        });
    }

    /// Has the run ended, and waits until it has.
    pub async fn stop(&self) {
        self.request_stop();
        self.wait_until(|info| info.state != ProcessState::Stopping).await;
    }

    pub async fn stop_requested(&self) {
        self.wait_until(|info| info.state == ProcessState::Stopping).await;
    }

    /// Keeps a second restart waiting until the result is dropped.
    pub async fn lock_for_restart(&self) -> tokio::sync::MutexGuard<'_, ()> {
        self.restart_lock.lock().await
    }

    pub fn family(&self) -> ProcessFamily {
        locked(&self.family).clone()
    }

    pub fn set_family(&self, family: ProcessFamily) {
        *locked(&self.family) = family;
    }

    pub fn print(&self, text: &str) {
        self.log.send_if_modified(|log| log.append(text));
    }

    pub fn clear_log(&self) {
        self.log.send_modify(ProcessLog::clear);
    }

    pub fn log(&self) -> watch::Receiver<ProcessLog> {
        self.log.subscribe()
    }

    /// Waits until the log has something that the chat's agent hasn't read.
    pub async fn wait_for_unread(&self, reader: &ThreadId) {
        let offset = locked(&self.read_offsets).get(reader).copied();
        // The sender is this entry's own, so it can't go.
        let _ = self.log().wait_for(|log| log.has_output_after(offset)).await;
    }

    /// Returns what the chat's agent hasn't read, and counts it as read.
    pub fn take_unread(&self, reader: &ThreadId) -> UnreadText {
        let log = self.log.borrow();
        log.unread_text(locked(&self.read_offsets).insert(reader.clone(), log.end()))
    }
}
