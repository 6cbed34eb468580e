//! Works out what a terminal runs: a shell, an agent's own terminal UI, or an agent's sign-in.

use std::collections::BTreeMap;
use std::path::PathBuf;

use sightline_exec::{Environment, Lease, Lifetime, Pty, Size, SpawnSpec};
use sightline_files::DataFolder;
use sightline_model::{Error, Result, ThreadKind, ThreadRecord};
use sightline_store::Store;
use sightline_support::blocking;

use crate::catalogue::definition::AgentDefinition;
use crate::launch::asking::{self, StartOptions};
use crate::launch::launcher::Launcher;
use crate::own_rules::rule_set::OwnRules;
use crate::sandbox::confiner::StartingAgent;
use crate::sandbox::order::SandboxOrder;
use crate::settings_files::locations::SettingsLocations;
use crate::trust;

/// A terminal's program, found on this machine and ready to start.
pub struct TerminalProgram {
    /// The command line, as it is stored with the tab.
    pub command_line: Vec<String>,
    /// The agent's id, or `None` for a plain shell.
    pub agent: Option<String>,
    /// The command line tells the agent to give its session the thread's id.
    pub names_session: bool,
    executable: PathBuf,
    /// The arguments that follow the command line, and are worked out anew for each start.
    extra_args: Vec<String>,
    environment: Environment,
    folder: PathBuf,
    lifetime: Lifetime,
    /// Set for an agent's own terminal UI, which may run in the sandbox.
    own_ui: Option<(AgentDefinition, SettingsLocations)>,
}

impl TerminalProgram {
    /// Finds the program for a thread. `stored` is the command line that is stored with its tab. If
    /// that command is not found, no other takes its place.
    pub async fn find(
        launcher: &Launcher,
        store: &Store,
        record: &ThreadRecord,
        stored: Option<Vec<String>>,
    ) -> Result<Self> {
        sightline_files::check_folder(&record.project).await?;
        let spawner = launcher.spawner();
        let is_shell = record.place == ThreadKind::Shell;
        let mut folder = record.project.root();
        let (agent, environment) = if is_shell && record.agent.id.is_none() {
            (None, spawner.environment().await)
        } else {
            let (agent, environment) = launcher.describe(record.agent.id.as_deref()).await?;
            if is_shell {
                // A shell with an agent is a sign-in, which has no business with the project.
                folder = spawner.home();
            } else {
                trust::check(store, &record.project, spawner.home()).await?;
            }
            (Some(agent), environment)
        };
        let command_line = match (stored, &agent) {
            (Some(stored), _) => stored,
            (None, Some(agent)) if !is_shell => agent_command_line(agent, record)?,
            (None, _) => vec![environment.shell()],
        };

        let command = command_line.first().cloned().unwrap_or_default();
        let search = {
            let command = command.clone();
            let environment = environment.clone();
            let home = spawner.home().to_owned();
            move || environment.find_program(&command, &home)
        };
        let Some(executable) = blocking(search).await else {
            spawner.forget_environment().await;
            let path = environment.search_path().to_string_lossy().into_owned();
            return Err(Error::TerminalNotFound { command, path });
        };
        let own_ui = agent.clone().filter(|_| !is_shell).map(|agent| {
            let locations =
                SettingsLocations::new(&agent, environment.clone(), folder, spawner.home());
            (agent, locations)
        });
        let StartOptions { extra_args, environment } = match own_ui.clone() {
            Some((agent, locations)) => {
                let data = launcher.config().data.clone();
                let production = record.subject.production;
                blocking(move || start_options(&agent, &locations, production, &data)).await?
            }
            None => StartOptions { extra_args: Vec::new(), environment },
        };
        Ok(Self {
            names_session: command_line.iter().any(|word| word.contains(&record.id.0)),
            // A shell isn't supervised: what the user detaches from it on purpose is theirs to keep.
            lifetime: if agent.is_some() { spawner.supervised() } else { Lifetime::OwnSession },
            agent: agent.map(|agent| agent.id),
            folder: folder.to_owned(),
            command_line,
            executable,
            extra_args,
            environment,
            own_ui,
        })
    }

    pub fn with_variables(self, variables: &BTreeMap<String, String>) -> Self {
        Self { environment: self.environment.with_variables(variables), ..self }
    }

    /// Starts the program. A shell and a sign-in need no `order`, and run outside the sandbox.
    pub async fn start(
        &self,
        launcher: &Launcher,
        order: Option<SandboxOrder>,
        size: Size,
        lease: Lease,
    ) -> Result<Pty> {
        let mut spec = self.spec(&self.environment, &self.extra_args);
        let confiner = launcher.starter().confiner();
        if let Some(((agent, locations), order)) = self.own_ui.as_ref().zip(order)
            && let Some(sandbox) =
                confiner.open(&order, agent, &self.folder, &self.environment).await?
        {
            let starting = StartingAgent {
                agent,
                program: &self.executable,
                locations,
                environment: self.environment.clone(),
                gateway: None,
                is_terminal: true,
                settings_file: None,
            };
            let environment = confiner.fit(&order, &sandbox, starting).await;
            let agent = agent.clone();
            let locations = locations.clone();
            let args = self.extra_args.clone();
            let args =
                blocking(move || asking::for_confined_terminal(&agent, &locations, args)).await;
            spec = sandbox.get().wrap(self.spec(&environment, &args)).await?;
        }
        Pty::start(spec, self.command_line.join(" "), size, lease).await
    }

    fn spec(&self, environment: &Environment, extra_args: &[String]) -> SpawnSpec {
        SpawnSpec::new(&self.executable, environment, &self.folder, self.lifetime.clone())
            .args(self.command_line.iter().skip(1))
            .args(extra_args)
    }
}

/// The command line that resumes the thread's session in the agent's terminal UI, or begins one.
fn agent_command_line(agent: &AgentDefinition, record: &ThreadRecord) -> Result<Vec<String>> {
    let fill = |template: &[String], id: &str| -> Vec<String> {
        template.iter().map(|word| word.replace("{id}", id)).collect()
    };
    match &record.session {
        Some(session) => match &agent.terminal_resume {
            Some(template) => Ok(fill(template, &session.id)),
            None => Err(Error::NoTerminalResume { agent: agent.name.clone() }),
        },
        None => match &agent.terminal {
            Some(template) => Ok(fill(template, &record.id.0)),
            None => Err(Error::NoTerminal { agent: agent.name.clone() }),
        },
    }
}

/// In production an agent's terminal UI asks about all that its chat would, or doesn't start.
fn start_options(
    agent: &AgentDefinition,
    locations: &SettingsLocations,
    production: bool,
    data: &DataFolder,
) -> Result<StartOptions> {
    if !production {
        let environment = asking::environment_with_trust(agent, locations);
        return Ok(StartOptions { extra_args: Vec::new(), environment });
    }
    let loopholes = OwnRules::read(agent.quirks, locations).loopholes;
    if !loopholes.is_empty() {
        let files = loopholes.join(", ");
        return Err(Error::AgentNeedNotAsk { agent: agent.name.clone(), files });
    }
    asking::for_terminal(agent, locations, data)
}
