//! A thread in a terminal, and its way there from the chat and back.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};
use sightline_acp::Program;
use sightline_exec::{Pty, Report, Scrollback, Size, check_path, descendants, quoted};
use sightline_model::{Error, Place, ProjectPath, Result, Session, Told};
use sightline_store as store;
use sightline_support::now;
use ts_rs::TS;

use crate::observer::ThreadEvent;
use crate::task::Thread;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum TerminalState {
    NotStarted,
    Running,
    Exited { status: u32 },
}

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

pub(crate) struct Terminal {
    pub pty: Pty,
    pub state: TerminalState,
    names_session: bool,
    /// The user has pressed Enter in it.
    used: bool,
}

impl Thread {
    fn running_terminal(&mut self) -> Result<&mut Terminal> {
        self.terminal
            .as_mut()
            .filter(|it| it.state == TerminalState::Running)
            .ok_or(Error::TerminalNotRunning)
    }

    /// With a size, it is started unless it runs. Without, there may be nothing to follow.
    pub(crate) async fn follow_terminal(
        &mut self,
        start: Option<Size>,
    ) -> Result<Option<Scrollback>> {
        if let Some(size) = start
            && self.record.place != Place::Chat
            && self.running_terminal().is_err()
        {
            self.start_terminal(size).await?;
        }
        Ok(self.terminal.as_ref().map(|it| it.pty.follow()))
    }

    async fn start_terminal(&mut self, size: Size) -> Result<()> {
        let id = self.record.id.clone();
        let stored = self.services.store.run(move |db| store::tabs::command(db, &id)).await?;
        let program =
            Program::find(&self.services.launcher, &self.services.store, &self.record, stored)
                .await?;
        let program = program.with(&self.variables);
        let pty = program.start(size, self.seat.clone().lock_owned().await).await?;
        let Program { words, agent, names_session, .. } = program;
        self.terminal =
            Some(Terminal { pty, state: TerminalState::Running, names_session, used: false });
        self.record.agent.id = agent;
        self.store_command(Some(words)).await;
        self.commit_unasked().await;
        Ok(())
    }

    /// With `None`, the next start works it out anew.
    async fn store_command(&mut self, words: Option<Vec<String>>) {
        let id = self.record.id.clone();
        let write = move |db: &_| store::tabs::set_command(db, &id, words);
        if let Err(error) = self.services.store.run(write).await {
            tracing::error!(%error, "a terminal's command was not saved");
        }
    }

    pub(crate) async fn feed_terminal(&mut self, input: TerminalInput) {
        let Ok(terminal) = self.running_terminal() else { return };
        match input {
            TerminalInput::Resize { size } => terminal.pty.resize(size),
            TerminalInput::Drawn { end } => terminal.pty.confirm(end),
            TerminalInput::Keys { base64 } => {
                let keys = BASE64_STANDARD.decode(base64).unwrap_or_default();
                let has_enter = keys.contains(&b'\r');
                let first_use = has_enter && !std::mem::replace(&mut terminal.used, true);
                let names_session = terminal.names_session;
                terminal.pty.write(keys);
                if has_enter {
                    self.services.history.note_enter(self.record.project.root());
                }
                if first_use && names_session && self.record.session.is_none() {
                    self.toggle_own_session().await;
                }
            }
        }
    }

    /// Between resuming the session that has the thread's id, and beginning it.
    async fn toggle_own_session(&mut self) {
        let own = Session { id: self.record.id.0.clone(), told: Told::default() };
        self.record.session = self.record.session.is_none().then_some(own);
        self.store_command(None).await;
        self.commit_unasked().await;
    }

    pub(crate) async fn hear_terminal(&mut self, report: Report) {
        let Some(terminal) = &mut self.terminal else { return };
        match report {
            Report::Printed(Scrollback { base64, end }) => {
                let thread = self.record.id.clone();
                return self.services.observer.emit(ThreadEvent::Printed { thread, base64, end });
            }
            Report::Bell if self.record.unread => return,
            Report::Bell => self.call_user("notify-bell"),
            Report::Exited(status) => {
                terminal.state = TerminalState::Exited { status };
                if let (Place::Shell, Some(agent)) =
                    (self.record.place, self.record.agent.id.clone())
                {
                    let roster = self.services.roster.clone();
                    tokio::spawn(async move { roster.check(&agent).await });
                }
                // The first Enter may only have answered a question, and left no session to resume.
                if status != 0
                    && !terminal.used
                    && terminal.names_session
                    && self.transcript.len() == 0
                {
                    self.toggle_own_session().await;
                }
            }
        }
        self.commit_unasked().await;
    }

    /// An agent's UI doesn't say when it works, so any that has been used may be working.
    pub(crate) async fn terminal_is_busy(&mut self) -> bool {
        let is_shell = self.record.place == Place::Shell;
        match self.running_terminal() {
            Ok(terminal) if is_shell => !descendants::of(terminal.pty.process).await.is_empty(),
            Ok(terminal) => terminal.used,
            Err(_) => false,
        }
    }

    pub(crate) async fn paste_path(&mut self, path: ProjectPath) -> Result<()> {
        let (is_shell, root) =
            (self.record.place == Place::Shell, self.record.project.root().to_owned());
        let terminal = self.running_terminal()?;
        let mut path = path.readable();
        if is_shell
            && descendants::working_folder(terminal.pty.process).await.as_ref() != Some(&root)
        {
            path = root.join(path).display().to_string();
        }
        check_path(&path)?;
        terminal.pty.paste(&format!("{} ", quoted(&path)));
        Ok(())
    }

    pub(crate) async fn continue_in_terminal(&mut self) -> Result<()> {
        if self.turn.is_some() {
            return Err(Error::ThreadBusy);
        }
        // The project's rules may have made the chat's environment one of production.
        self.reconsider().await;
        self.record.agent.id =
            Program::find(&self.services.launcher, &self.services.store, &self.record, None)
                .await?
                .agent;
        (self.link, self.trouble, self.record.place) = (None, None, Place::Terminal);
        (self.redial.at, self.untrusted) = (None, Vec::new());
        self.record.away_since.get_or_insert_with(now);
        self.pause_queue();
        Ok(())
    }

    pub(crate) async fn continue_in_chat(&mut self) -> Result<()> {
        if self.record.place != Place::Terminal {
            return Err(Error::TerminalNotRunning);
        }
        (self.terminal, self.record.place) = (None, Place::Chat);
        self.store_command(None).await;
        self.wake().await;
        Ok(())
    }
}
