//! What a terminal runs, found on this machine.

use std::collections::BTreeMap;
use std::path::PathBuf;

use portable_pty::CommandBuilder;
use sightline_exec::{Environment, Lease, Pty, Size, shell};
use sightline_model::{Error, Place, Record, Result};
use sightline_store::Store;
use sightline_support::blocking;

use crate::asking::{self, Start};
use crate::catalogue::Agent;
use crate::config::AgentConfig;
use crate::launcher::Launcher;
use crate::locations::Locations;
use crate::own_rules::OwnRules;
use crate::trust;

pub struct Program {
    /// As the tab's record keeps it.
    pub words: Vec<String>,
    /// `None` for the shell.
    pub agent: Option<String>,
    /// The agent was told to give its new session the thread's id.
    pub names_session: bool,
    file: PathBuf,
    /// These follow `words`, and are worked out anew for each start.
    more_args: Vec<String>,
    environment: Environment,
    folder: PathBuf,
    /// A shell has none: what the user detaches from it on purpose is theirs to keep.
    supervisor: Option<PathBuf>,
}

impl Program {
    /// `stored` is the command in the tab's record. If that isn't there, nothing takes its place.
    pub async fn find(
        launcher: &Launcher,
        store: &Store,
        record: &Record,
        stored: Option<Vec<String>>,
    ) -> Result<Self> {
        sightline_files::check_folder(&record.project).await?;
        let mut folder = record.project.root();
        let (agent, environment) = match (record.place, record.agent.id.as_deref()) {
            (Place::Shell, None) => (None, launcher.environment().await),
            (place, id) => {
                let (agent, environment) = launcher.describe(id).await?;
                // A sign-in has no business with the project.
                match place {
                    Place::Shell => folder = &launcher.config().home,
                    _ => trust::check(store, &record.project, &launcher.config().home).await?,
                }
                (Some(agent), environment)
            }
        };
        let filled =
            |words: &Vec<String>, id: &str| words.iter().map(|it| it.replace("{id}", id)).collect();
        let words = match (stored, &agent, &record.session) {
            (Some(words), ..) => words,
            (None, None, _) => vec![shell(&environment)],
            _ if record.place == Place::Shell => vec![shell(&environment)],
            (None, Some(agent), Some(session)) => {
                let words = agent.terminal_resume.as_ref().map(|it| filled(it, &session.id));
                words.ok_or_else(|| Error::NoTerminalResume { agent: agent.name.clone() })?
            }
            (None, Some(agent), None) => {
                let words = agent.terminal.as_ref().map(|it| filled(it, &record.id.0));
                words.ok_or_else(|| Error::NoTerminal { agent: agent.name.clone() })?
            }
        };

        let command = words.first().cloned().unwrap_or_default();
        let (wanted, variables, home) =
            (command.clone(), environment.clone(), launcher.config().home.clone());
        let Some(file) = blocking(move || variables.find(&wanted, &home)).await else {
            launcher.forget_environment().await;
            let path = environment.search_path().to_string_lossy().into_owned();
            return Err(Error::TerminalNotFound { command, path });
        };
        let Start { more_args, environment } = match agent.clone() {
            Some(agent) if record.place != Place::Shell => {
                let config = launcher.config().clone();
                let locations = Locations::new(&agent, environment, folder, &config.home);
                let production = record.subject.production;
                blocking(move || start_of(&agent, &locations, production, &config)).await?
            }
            _ => Start { more_args: Vec::new(), environment },
        };
        Ok(Self {
            more_args,
            names_session: words.iter().any(|word| word.contains(&record.id.0)),
            supervisor: agent
                .as_ref()
                .filter(|_| cfg!(unix))
                .map(|_| launcher.config().supervisor.clone()),
            agent: agent.map(|it| it.id),
            folder: folder.to_owned(),
            words,
            file,
            environment,
        })
    }

    pub fn with(self, variables: &BTreeMap<String, String>) -> Self {
        Self { environment: self.environment.with(variables), ..self }
    }

    pub async fn start(&self, size: Size, lease: Lease) -> Result<Pty> {
        Pty::start(self.command(), self.words.join(" "), size, lease).await
    }

    fn command(&self) -> CommandBuilder {
        let mut command = CommandBuilder::new(self.supervisor.as_ref().unwrap_or(&self.file));
        #[cfg(unix)]
        if self.supervisor.is_some() {
            command.arg(sightline_exec::supervisor::TERMINAL_FLAG);
            command.arg(&self.file);
        }
        command.args(self.words.iter().skip(1).chain(&self.more_args));
        command.cwd(&self.folder);
        command.env_clear();
        for (name, value) in self.environment.variables() {
            command.env(name, value);
        }
        // These describe the terminal that the app was started from, if any.
        for name in ["TERM_PROGRAM_VERSION", "TMUX", "TMUX_PANE", "STY", "COLUMNS", "LINES"] {
            command.env_remove(name);
        }
        command.env("PWD", &self.folder);
        command.env("TERM", "xterm-256color");
        command.env("COLORTERM", "truecolor");
        command.env("TERM_PROGRAM", "Sightline");
        command
    }
}

/// In production an agent's terminal UI asks about all that its chat would, or doesn't start.
fn start_of(
    agent: &Agent,
    locations: &Locations,
    production: bool,
    config: &AgentConfig,
) -> Result<Start> {
    if !production {
        return Ok(Start {
            more_args: Vec::new(),
            environment: asking::trusting(agent, locations),
        });
    }
    let loopholes = OwnRules::read(agent.habits, locations).loopholes;
    if !loopholes.is_empty() {
        let files = loopholes.join(", ");
        return Err(Error::AgentNeedNotAsk { agent: agent.name.clone(), files });
    }
    asking::made_to_ask_in_terminal(agent, locations, config)
}
