//! A thread that runs in a terminal: the user's shell, a sign-in, or an agent's own terminal UI.

use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;
use sightline_acp::TerminalProgram;
use sightline_exec::{Pty, PtyEvent, Scrollback, Size, check_pasteable, descendants, quote_path};
use sightline_model::{Error, ProjectPath, Result, ThreadKind};
use sightline_store as store;
use ts_rs::TS;

use crate::context::ThreadContext;
use crate::data::Header;
use crate::observer::ThreadEvent;
use crate::view::types::TerminalState;

#[derive(Debug, Clone, Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum TerminalInput {
    Keys {
        base64: String,
    },
    Resize {
        size: Size,
    },
    /// The window has drawn the output up to `end`.
    Drawn {
        end: u64,
    },
}

#[derive(Default)]
pub(crate) struct Terminal {
    /// What a sign-in adds to the program's environment.
    variables: BTreeMap<String, String>,
    /// The latest run of the program. It stays after the program's exit, for its output.
    run: Option<Run>,
}

struct Run {
    pty: Pty,
    exit_status: Option<u32>,
    /// The agent was told to give its session the thread's id.
    names_session: bool,
    /// The user has pressed Enter.
    is_used: bool,
}

impl Terminal {
    pub fn state(&self) -> TerminalState {
        match &self.run {
            None => TerminalState::NotStarted,
            Some(Run { exit_status: None, .. }) => TerminalState::Running,
            Some(Run { exit_status: Some(status), .. }) => {
                TerminalState::Exited { status: *status }
            }
        }
    }

    fn running(&mut self) -> Option<&mut Run> {
        self.run.as_mut().filter(|run| run.exit_status.is_none())
    }

    pub fn set_variables(&mut self, variables: BTreeMap<String, String>) {
        self.variables = variables;
    }

    /// Returns the output so far, and has the rest sent as events. `None` if nothing has run.
    pub fn follow(&self) -> Option<Scrollback> {
        self.run.as_ref().map(|run| run.pty.subscribe())
    }

    /// Starts the program, unless it runs.
    pub async fn start(&mut self, cx: &mut ThreadContext, size: Size) -> Result<()> {
        if self.running().is_some() {
            return Ok(());
        }
        let id = cx.data.header.id.clone();
        let command = cx.services.store.run(move |db| store::tabs::command(db, &id)).await?;
        let program = find_program(cx, command).await?.with_variables(&self.variables);
        let lease = cx.services.process_slot.clone().lock_owned().await;
        let order = match cx.data.header.place {
            ThreadKind::Shell => None,
            _ => Some(cx.guard.order_sandbox(&cx.data.header).await?),
        };
        let pty = program.start(&cx.services.launcher, order, size, lease).await?;
        let TerminalProgram { command_line: words, agent, names_session, .. } = program;
        self.run = Some(Run { pty, exit_status: None, names_session, is_used: false });
        cx.data.options.set_agent(agent);
        store_command(cx, Some(words)).await;
        Ok(())
    }

    /// Hangs up, as closing a terminal's window does.
    pub fn stop(&mut self) {
        self.run = None;
    }

    /// Hangs up for good, because the conversation goes on in the chat.
    pub async fn leave(&mut self, cx: &ThreadContext) {
        self.stop();
        store_command(cx, None).await;
    }

    pub async fn feed(&mut self, cx: &mut ThreadContext, input: TerminalInput) {
        let Some(run) = self.running() else { return };
        match input {
            TerminalInput::Resize { size } => run.pty.resize(size),
            TerminalInput::Drawn { end } => run.pty.acknowledge(end),
            TerminalInput::Keys { base64 } => {
                let keys = BASE64_STANDARD.decode(base64).unwrap_or_default();
                let has_enter = keys.contains(&b'\r');
                run.pty.write(keys);
                if !has_enter {
                    return;
                }
                cx.services.sandbox.note_message(true);
                cx.services.history.note_terminal_enter(cx.data.header.root());
                let was_used = std::mem::replace(&mut run.is_used, true);
                if !was_used && run.names_session && !cx.data.session.has_begun() {
                    toggle_own_session(cx).await;
                }
            }
        }
    }

    /// Types a path. It is relative, unless a shell has left the project's root.
    pub async fn paste_path(&mut self, header: &Header, path: ProjectPath) -> Result<()> {
        let run = self.running().ok_or(Error::TerminalNotRunning)?;
        let mut path = path.to_display_string();
        if header.place == ThreadKind::Shell
            && descendants::working_folder(run.pty.process_id).await.as_deref()
                != Some(header.root())
        {
            path = header.root().join(path).display().to_string();
        }
        check_pasteable(&path)?;
        run.pty.paste(&format!("{} ", quote_path(&path)));
        Ok(())
    }

    /// Whether closing the tab would cut something short. An agent's UI doesn't say when it works,
    /// so any that has been used counts as busy.
    pub async fn is_busy(&mut self, place: ThreadKind) -> bool {
        match self.running() {
            Some(run) if place == ThreadKind::Shell => {
                !descendants::list(run.pty.process_id).await.is_empty()
            }
            Some(run) => run.is_used,
            None => false,
        }
    }

    /// Waits for the program's next event, and for ever if none can come.
    pub async fn next_event(&mut self) -> PtyEvent {
        if let Some(run) = &mut self.run
            && let Some(event) = run.pty.next_event().await
        {
            return event;
        }
        std::future::pending().await
    }

    /// Returns whether the thread's state may have changed.
    pub async fn handle_event(&mut self, cx: &mut ThreadContext, event: PtyEvent) -> bool {
        let header = &mut cx.data.header;
        match event {
            PtyEvent::Printed(Scrollback { base64, end }) => {
                let thread = header.id.clone();
                cx.services.observer.emit(ThreadEvent::Printed { thread, base64, end });
                return false;
            }
            PtyEvent::Bell if header.unread => return false,
            PtyEvent::Bell => cx.attention.notify(header, "notify-bell"),
            PtyEvent::Exited(status) => self.handle_exit(cx, status).await,
        }
        true
    }

    async fn handle_exit(&mut self, cx: &mut ThreadContext, status: u32) {
        let Some(run) = &mut self.run else { return };
        run.exit_status = Some(status);
        // A shell with an agent is a sign-in, which may have changed whether the agent can start.
        if cx.data.header.place == ThreadKind::Shell
            && let Some(agent) = cx.data.options.agent().map(str::to_owned)
        {
            let roster = cx.services.roster.clone();
            tokio::spawn(async move { roster.check(&agent).await });
        }
        // An earlier run's first Enter may only have answered a question, and left no session to resume.
        if status != 0 && !run.is_used && run.names_session && cx.data.transcript.is_empty() {
            toggle_own_session(cx).await;
        }
    }
}

/// Finds what the thread's terminal would run. `command` is the one in its tab's record.
pub(crate) async fn find_program(
    cx: &ThreadContext,
    command: Option<Vec<String>>,
) -> Result<TerminalProgram> {
    TerminalProgram::find(&cx.services.launcher, &cx.services.store, &cx.data.to_record(), command)
        .await
}

/// Switches the next start between resuming the session that has the thread's id, and beginning it.
async fn toggle_own_session(cx: &mut ThreadContext) {
    if cx.data.session.has_begun() {
        cx.data.session.clear();
    } else {
        cx.data.session.adopt(cx.data.header.id.0.clone());
    }
    store_command(cx, None).await;
}

/// Stores the command for the next start. With `None`, that start works it out anew.
async fn store_command(cx: &ThreadContext, words: Option<Vec<String>>) {
    let id = cx.data.header.id.clone();
    let write = move |db: &_| store::tabs::set_command(db, &id, words);
    if let Err(error) = cx.services.store.run(write).await {
        tracing::error!(%error, "a terminal's command was not saved");
    }
}
