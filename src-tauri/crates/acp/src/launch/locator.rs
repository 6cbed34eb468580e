//! Finds out which agents this machine has, and what each would start with.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;
use sightline_exec::{Environment, Spawner};
use sightline_files::DataFolder;
use sightline_model::{Error, ErrorInfo, OsPath, Result};
use sightline_settings::{Provider, Settings};
use sightline_support::blocking;
use ts_rs::TS;

use crate::catalogue::definition::{AgentDefinition, all_agents};
use crate::install::copies::InstalledCopies;

/// The result of looking for every agent.
#[derive(Debug, Clone, Serialize, TS)]
pub struct Survey {
    pub agents: Vec<AgentStatus>,
    /// The agent of a chat in which the user hasn't chosen one.
    pub default_agent: Option<String>,
    /// The PATH that was searched.
    pub path: String,
    pub settings_file: OsPath,
    pub settings_mistakes: Vec<ErrorInfo>,
    /// The reason why the login shell's environment couldn't be used.
    pub shell_error: Option<ErrorInfo>,
}

/// The result of looking for one agent.
#[derive(Debug, Clone, Serialize, TS)]
pub struct AgentStatus {
    pub id: String,
    pub name: String,
    pub command: String,
    /// The agent runs inside the host, so it needs a model and no command.
    pub built_in: bool,
    /// Where the command was found. For the built-in agent this is the app's own program, once the
    /// agent has a model.
    pub program: Option<OsPath>,
    /// The command line that installs the agent.
    pub install: Option<String>,
    /// The agent has a terminal UI that Sightline can start.
    pub terminal: bool,
    /// The agent's own command, if that was found and `command` is only an adapter for it.
    pub cli: Option<String>,
    /// The version that Sightline has installed and uses.
    pub copy: Option<String>,
    /// The installed version that Sightline can go back to.
    pub earlier_copy: Option<String>,
    /// A variable that holds an API key for the agent.
    pub key: Option<String>,
    /// The agent uses the key in that variable, whoever is signed in.
    pub key_wins: bool,
}

/// An agent as it would start at this moment.
pub(crate) struct LocatedAgent {
    pub agent: AgentDefinition,
    pub environment: Environment,
    /// The agent's program, or `None` if its command was not found.
    pub program: Option<PathBuf>,
    copies: Option<InstalledCopies>,
}

pub(crate) async fn survey(spawner: &Arc<Spawner>, data: &DataFolder) -> Survey {
    locate_all(spawner, data).await.0
}

/// Looks for the agent `id`, or for the default one. An agent that isn't installed is no error.
pub(crate) async fn locate(
    spawner: &Arc<Spawner>,
    data: &DataFolder,
    id: Option<&str>,
) -> Result<LocatedAgent> {
    let (survey, agents) = locate_all(spawner, data).await;
    let located = match id.or(survey.default_agent.as_deref()) {
        None => {
            let external = survey.agents.iter().filter(|agent| !agent.built_in);
            let commands: Vec<_> = external.map(|agent| agent.command.as_str()).collect();
            Err(Error::NoAgent { commands: commands.join(", "), path: survey.path })
        }
        Some(id) => agents.into_iter().find(|it| it.agent.id == id).ok_or_else(|| {
            let file = survey.settings_file.0.display().to_string();
            Error::AgentUnknown { agent: id.to_owned(), file }
        }),
    };
    if !located.as_ref().is_ok_and(|located| located.program.is_some()) {
        // The cure is often a new line in a startup file, which Retry should then see.
        spawner.forget_environment().await;
    }
    located
}

async fn locate_all(spawner: &Arc<Spawner>, data: &DataFolder) -> (Survey, Vec<LocatedAgent>) {
    let shell_error = spawner.login_environment().await.err().map(ErrorInfo::from);
    let environment = spawner.environment().await;
    let spawner = spawner.clone();
    let data = data.clone();
    blocking(move || {
        let settings_file = data.settings();
        let settings = Settings::load(&settings_file);
        let agents: Vec<_> = all_agents(&settings)
            .into_iter()
            .map(|agent| LocatedAgent::find(agent, &environment, &spawner, &data, &settings))
            .collect();
        let first_found = agents.iter().find(|located| located.program.is_some());
        let survey = Survey {
            agents: agents.iter().map(|located| located.status(spawner.home())).collect(),
            default_agent: settings.default_agent.or(first_found.map(|it| it.agent.id.clone())),
            path: environment.search_path().to_string_lossy().into_owned(),
            settings_file: OsPath(settings_file),
            settings_mistakes: settings.mistakes.into_iter().map(ErrorInfo::from).collect(),
            shell_error,
        };
        (survey, agents)
    })
    .await
}

impl LocatedAgent {
    fn find(
        agent: AgentDefinition,
        environment: &Environment,
        spawner: &Spawner,
        data: &DataFolder,
        settings: &Settings,
    ) -> Self {
        let copies = agent.package.map(|_| InstalledCopies::read(data, &agent.id));
        let withheld = withheld_variables(&agent, settings);
        let mut environment =
            environment.clone().without_secrets(withheld).with_variables(&agent.env);
        if cfg!(target_os = "linux")
            && agent.takes_sandbox
            && settings.sandbox.enabled != Some(false)
        {
            let mut variables = agent.quirks.sandbox.login_variables.clone();
            variables.retain(|name, _| environment.get(name).is_none());
            environment = environment.with_variables(&variables);
        }
        if let Some(copies) = &copies {
            environment = copies.add_to_path(environment, data);
        }
        let program = if agent.is_built_in() {
            settings.models.first().map(|_| spawner.supervisor().to_owned())
        } else {
            environment.find_program(&agent.command, spawner.home())
        };
        Self { agent, environment, program, copies }
    }

    fn status(&self, home: &Path) -> AgentStatus {
        let Self { agent, environment, .. } = self;
        let copies = self.copies.as_ref();
        let cli = agent.package.and_then(|package| package.cli.clone());
        let is_set = |name: &&String| environment.get(name).is_some_and(|value| !value.is_empty());
        AgentStatus {
            id: agent.id.clone(),
            name: agent.name.clone(),
            command: agent.command.clone(),
            built_in: agent.is_built_in(),
            program: self.program.clone().map(OsPath),
            install: agent.package.map(|package| format!("npm install -g {}", package.name)),
            cli: cli.filter(|command| environment.find_program(command, home).is_some()),
            copy: copies.and_then(InstalledCopies::current).map(ToString::to_string),
            earlier_copy: copies.and_then(InstalledCopies::previous).map(ToString::to_string),
            key: agent.quirks.key_variables.iter().find(is_set).cloned(),
            key_wins: agent.quirks.key_wins,
            terminal: agent.terminal.is_some(),
        }
    }
}

/// The variables with MCP servers' secrets, except those that the agent may need for its own model.
fn withheld_variables<'a>(agent: &AgentDefinition, settings: &'a Settings) -> Vec<&'a str> {
    let mut model_keys: Vec<_> = agent.quirks.key_variables.iter().map(String::as_str).collect();
    for provider in Provider::ALL {
        model_keys.extend_from_slice(provider.key_variables());
    }
    if agent.is_built_in() {
        model_keys.extend(settings.models.iter().filter_map(|model| model.key_variable.as_deref()));
    }
    let mut withheld = settings.server_secret_variables();
    withheld.retain(|variable| !model_keys.contains(variable));
    withheld
}
