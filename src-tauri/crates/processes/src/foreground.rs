//! A command that the built-in agent waits for, and that can go on in the background instead.

use sightline_exec::{TreeEvent, TreeKind};
use sightline_model::{ProcessId, Result};
use sightline_support::blocking;
use tokio_util::sync::CancellationToken;

use crate::chat::ChatProcesses;
use crate::launch::{Launch, StartedTree};
use crate::log::buffer::ProcessLog;
use crate::own_run;
use crate::ports::is_listening;

/// A command that isn't listed. Dropping this ends it, with everything that it has started.
pub struct ForegroundCommand {
    launch: Launch,
    started: StartedTree,
    /// The output from the start, for the case that the command is moved.
    log: ProcessLog,
    has_outlived_shell: bool,
    offer: MoveOffer,
}

pub enum CommandEvent {
    Printed(String),
    /// The user wants the command in the background.
    MoveRequested,
    /// The shell has exited with this status, and has left something running.
    ShellExited(i32),
    /// Nothing of the command is left. This holds the shell's exit status.
    Ended(Option<i32>),
}

/// Lets the user move the command of a call, until this is dropped.
struct MoveOffer {
    chat: ChatProcesses,
    call: String,
    taken: CancellationToken,
}

impl ForegroundCommand {
    /// Starts `command` in the agent's folder, for the tool call with the id `call`.
    pub async fn start(chat: ChatProcesses, call: String, command: String) -> Result<Self> {
        let launch = chat.permitted_launch(command, chat.surroundings().folder.clone());
        let started = launch.start(chat.all().spawner(), TreeKind::Batch).await?;
        let taken = chat.all().note_movable(&call);
        let offer = MoveOffer { chat, call, taken };
        Ok(Self { launch, started, log: ProcessLog::default(), has_outlived_shell: false, offer })
    }

    /// Waits for the next event. Dropping the future loses none.
    pub async fn next_event(&mut self) -> CommandEvent {
        let event = tokio::select! {
            biased;
            () = self.offer.taken.cancelled() => return CommandEvent::MoveRequested,
            event = self.started.tree.next_event() => event,
        };
        match event {
            TreeEvent::Printed(text) => {
                self.log.append(&text);
                CommandEvent::Printed(text)
            }
            TreeEvent::ShellExited(status) => {
                self.has_outlived_shell = true;
                CommandEvent::ShellExited(status)
            }
            TreeEvent::Ended(status) => CommandEvent::Ended(status),
        }
    }

    pub async fn is_listening(&self) -> bool {
        let family = self.started.family.clone();
        blocking(move || is_listening(family)).await
    }

    /// Lists the command as a process. The agent counts as having read its output so far.
    pub fn move_to_background(self) -> ProcessId {
        let Self { launch, started, log, has_outlived_shell, offer } = self;
        offer.chat.add(launch, log, |process| {
            process.take_unread(offer.chat.thread());
            own_run::begin(process, started, has_outlived_shell);
            process.id()
        })
    }

    /// Ends the command, and waits until nothing of it is left.
    pub async fn stop(self) {
        let Self { started: StartedTree { mut tree, .. }, offer, .. } = self;
        drop(offer);
        tree.stop();
        while !matches!(tree.next_event().await, TreeEvent::Ended(_)) {}
    }
}

impl Drop for MoveOffer {
    fn drop(&mut self) {
        self.chat.all().forget_movable(&self.call);
    }
}
