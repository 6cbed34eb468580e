//! Which agents this machine has, and starting one of them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;
use sightline_exec::{Environment, Lease, Process, Spawner};
use sightline_files::picker;
use sightline_model::{Error, OsPath, Problem, Result};
use sightline_settings::Settings;
use sightline_support::{blocking, locked};
use ts_rs::TS;

use crate::asking::{Start, made_to_ask};
use crate::built_in::Shared;
use crate::built_in::host::AppHost;
use crate::catalogue::{self, Agent};
use crate::config::AgentConfig;
use crate::install::copies::Copies;
use crate::locations::Locations;

#[derive(Debug, Clone, Serialize, TS)]
pub struct Survey {
    pub agents: Vec<AgentStatus>,
    /// The agent of a chat in which the user hasn't chosen one.
    pub default_agent: Option<String>,
    /// The PATH that was searched.
    pub path: String,
    pub settings_file: OsPath,
    pub settings_mistakes: Vec<Problem>,
    /// Why the login shell's environment couldn't be used.
    pub shell_problem: Option<Problem>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct AgentStatus {
    pub id: String,
    pub name: String,
    pub command: String,
    /// It needs a model and no command.
    pub built_in: bool,
    /// Where the command was found. The built-in agent has the app's own, once it has a model.
    pub program: Option<OsPath>,
    /// The command line that installs it.
    pub install: Option<String>,
    /// It has a terminal UI that we can start.
    pub terminal: bool,
    /// The agent's own command, if that was found and `command` is only an adapter for it.
    pub cli: Option<String>,
    /// The version that Sightline installed and uses.
    pub copy: Option<String>,
    /// The one that it can go back to.
    pub earlier_copy: Option<String>,
    /// A variable that holds an API key for it.
    pub key: Option<String>,
    /// That key is used whoever is signed in.
    pub key_wins: bool,
}

pub struct Launcher {
    config: AgentConfig,
    spawner: Arc<Spawner>,
    sessions: std::sync::Mutex<BTreeSet<String>>,
    pub(crate) built_in: Arc<Shared>,
}

/// An agent as it would start now.
struct Candidate {
    agent: Agent,
    environment: Environment,
    program: Option<PathBuf>,
    copies: Option<Copies>,
}

impl Launcher {
    pub fn new(config: AgentConfig, spawner: Arc<Spawner>) -> Self {
        Self { config, spawner, sessions: Default::default(), built_in: Arc::default() }
    }

    pub(crate) fn note_session(&self, id: &str) {
        locked(&self.sessions).insert(id.to_owned());
    }

    /// Those that this run's chats have opened. One that got no message belongs to no thread, and
    /// still wasn't begun elsewhere.
    pub fn own_sessions(&self) -> BTreeSet<String> {
        locked(&self.sessions).clone()
    }

    /// Has the login shell asked again, for when the user may have installed something.
    pub async fn forget_environment(&self) {
        self.spawner.forget_environment().await;
    }

    /// What any of the user's programs starts with.
    pub async fn environment(&self) -> Environment {
        self.spawner.environment().await
    }

    pub async fn survey(&self) -> Survey {
        self.look().await.0
    }

    /// Starts the agent `id`, or the default one, in `folder`.
    pub(crate) async fn launch(
        &self,
        id: Option<&str>,
        folder: &Path,
        lease: Lease,
    ) -> Result<(Agent, Process)> {
        let Candidate { agent, environment, program, .. } = self.choose(id).await?;
        let Some(program) = program else {
            if agent.is_built_in() {
                return Err(Error::ModelNone);
            }
            return Err(Error::AgentNotFound {
                agent: agent.name,
                command: agent.command,
                path: environment.search_path().to_string_lossy().into_owned(),
            });
        };
        let (folder, own, config) = (folder.to_owned(), agent.clone(), self.config.clone());
        let prepare = move || {
            let folder = picker::real_folder(&folder)?;
            let locations = Locations::new(&own, environment, &folder, &config.home);
            Ok((folder, made_to_ask(&own, &locations, &config)?))
        };
        let (folder, Start { more_args, environment }) = blocking::<Result<_>>(prepare).await?;
        let args = [agent.args.clone(), more_args].concat();
        if folder.to_str().is_none() {
            return Err(Error::PathNotText { path: folder.display().to_string() });
        }
        if agent.is_built_in() {
            let host =
                AppHost { config: self.config.clone(), environment, shared: self.built_in.clone() };
            return Ok((
                agent,
                Process::in_task(lease, |input, output| {
                    sightline_agent::serve(Arc::new(host), input, output)
                }),
            ));
        }
        match Process::start(
            &self.config.supervisor,
            &program,
            &args,
            &environment,
            &folder,
            Some(lease),
        ) {
            Ok(process) => Ok((agent, process)),
            Err(error) => Err(Error::AgentLaunchFailed { agent: agent.name, cause: error.into() }),
        }
    }

    /// The agent `id`, or the default one, and what it starts with, whether or not it is installed.
    pub async fn describe(&self, id: Option<&str>) -> Result<(Agent, Environment)> {
        self.choose(id).await.map(|it| (it.agent, it.environment))
    }

    pub fn spawner(&self) -> &Arc<Spawner> {
        &self.spawner
    }

    pub fn config(&self) -> &AgentConfig {
        &self.config
    }

    async fn choose(&self, id: Option<&str>) -> Result<Candidate> {
        let (survey, candidates) = self.look().await;
        let chosen = match id.or(survey.default_agent.as_deref()) {
            None => {
                let outside = survey.agents.iter().filter(|it| !it.built_in);
                let commands: Vec<_> = outside.map(|it| it.command.as_str()).collect();
                Err(Error::NoAgent { commands: commands.join(", "), path: survey.path })
            }
            Some(id) => candidates.into_iter().find(|it| it.agent.id == id).ok_or_else(|| {
                let file = survey.settings_file.0.display().to_string();
                Error::AgentUnknown { agent: id.to_owned(), file }
            }),
        };
        if !chosen.as_ref().is_ok_and(|it| it.program.is_some()) {
            // The cure is often a new line in a startup file, which Retry should then see.
            self.forget_environment().await;
        }
        chosen
    }

    async fn look(&self) -> (Survey, Vec<Candidate>) {
        let shell_problem = self.spawner.login_environment().await.err().map(Problem::from);
        let environment = self.spawner.environment().await;
        let (file, config) = (self.config.data.settings(), self.config.clone());
        blocking(move || {
            let settings = Settings::load(&file);
            let candidates: Vec<_> = catalogue::all(&settings)
                .into_iter()
                .map(|agent| Candidate::find(agent, &environment, &config, &settings))
                .collect();
            let first_found = candidates.iter().find(|it| it.program.is_some());
            let survey = Survey {
                agents: candidates.iter().map(|it| it.status(&config.home)).collect(),
                default_agent: settings.default_agent.or(first_found.map(|it| it.agent.id.clone())),
                path: environment.search_path().to_string_lossy().into_owned(),
                settings_file: OsPath(file),
                settings_mistakes: settings.mistakes.into_iter().map(Problem::from).collect(),
                shell_problem,
            };
            (survey, candidates)
        })
        .await
    }
}

impl Candidate {
    fn find(
        agent: Agent,
        environment: &Environment,
        config: &AgentConfig,
        settings: &Settings,
    ) -> Self {
        let copies = agent.package.map(|_| Copies::of(&config.data, &agent.id));
        let mut environment = environment.clone().with(&agent.env);
        if let Some(copies) = &copies {
            environment = copies.on_path(environment, &config.data);
        }
        let program = match agent.is_built_in() {
            true => settings.models.first().map(|_| config.supervisor.clone()),
            false => environment.find(&agent.command, &config.home),
        };
        Self { agent, environment, program, copies }
    }

    fn status(&self, home: &Path) -> AgentStatus {
        let (habits, copies) = (self.agent.habits, self.copies.as_ref());
        let cli = self.agent.package.and_then(|package| package.cli.clone());
        let is_set = |name: &&String| self.environment.get(name).is_some_and(|it| !it.is_empty());
        AgentStatus {
            id: self.agent.id.clone(),
            name: self.agent.name.clone(),
            command: self.agent.command.clone(),
            built_in: self.agent.is_built_in(),
            program: self.program.clone().map(OsPath),
            install: self.agent.package.map(|package| format!("npm install -g {}", package.name)),
            cli: cli.filter(|command| self.environment.find(command, home).is_some()),
            copy: copies.and_then(|it| it.current.as_ref()).map(ToString::to_string),
            earlier_copy: copies.and_then(|it| it.previous.as_ref()).map(ToString::to_string),
            key: habits.keys.iter().find(is_set).cloned(),
            key_wins: habits.key_wins,
            terminal: self.agent.terminal.is_some(),
        }
    }
}
