//! Starts an agent that speaks ACP: an external one as a process, or the built-in one as a task.

use std::path::Path;
use std::sync::Arc;

use sightline_exec::{Lease, PipedProcess, SpawnSpec, Spawner, Stream};
use sightline_files::picker;
use sightline_mcp::Gateway;
use sightline_model::{Error, Result, ThreadId};
use sightline_processes::Processes;
use sightline_support::blocking;

use crate::built_in::services::BuiltInServices;
use crate::built_in::state::BuiltInState;
use crate::catalogue::definition::AgentDefinition;
use crate::config::AgentConfig;
use crate::launch::asking::{self, StartOptions};
use crate::launch::locator::{self, LocatedAgent};
use crate::settings_files::locations::SettingsLocations;

pub(crate) struct AgentStarter {
    config: AgentConfig,
    spawner: Arc<Spawner>,
    built_in: Arc<BuiltInState>,
    gateway: Arc<Gateway>,
    processes: Arc<Processes>,
}

pub(crate) struct StartedAgent {
    pub agent: AgentDefinition,
    pub process: PipedProcess,
    /// The agent's folder and environment, without what Sightline adds to make it ask.
    pub locations: SettingsLocations,
}

impl AgentStarter {
    pub fn new(
        config: AgentConfig,
        spawner: Arc<Spawner>,
        built_in: Arc<BuiltInState>,
        gateway: Arc<Gateway>,
        processes: Arc<Processes>,
    ) -> Self {
        Self { config, spawner, built_in, gateway, processes }
    }

    pub fn config(&self) -> &AgentConfig {
        &self.config
    }

    /// Starts the agent `id`, or the default one, in `folder`.
    pub async fn start(
        &self,
        id: Option<&str>,
        folder: &Path,
        thread: ThreadId,
        lease: Lease,
    ) -> Result<StartedAgent> {
        let LocatedAgent { agent, environment, program, .. } =
            locator::locate(&self.spawner, &self.config.data, id).await?;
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
        let prepare = {
            let folder = folder.to_owned();
            let agent = agent.clone();
            let home = self.spawner.home().to_owned();
            let data = self.config.data.clone();
            move || -> Result<_> {
                let folder = picker::real_folder(&folder)?;
                let locations = SettingsLocations::new(&agent, environment, &folder, &home);
                Ok((asking::for_chat(&agent, &locations, &data)?, locations))
            }
        };
        let (StartOptions { extra_args, environment }, locations) = blocking(prepare).await?;
        let folder = &locations.root;
        if folder.to_str().is_none() {
            return Err(Error::PathNotText { path: folder.display().to_string() });
        }

        if agent.is_built_in() {
            let services = BuiltInServices::new(
                self.config.clone(),
                environment,
                self.built_in.clone(),
                self.gateway.clone(),
                self.processes.clone(),
                thread,
            );
            let serve = |input, output| sightline_agent::serve(Arc::new(services), input, output);
            let process = PipedProcess::in_task(lease, serve);
            return Ok(StartedAgent { agent, process, locations });
        }
        let spec = SpawnSpec::new(&program, &environment, folder, self.spawner.supervised())
            .args(&agent.args)
            .args(extra_args)
            .stdin(Stream::Piped);
        match PipedProcess::start(spec, Some(lease)) {
            Ok(process) => Ok(StartedAgent { agent, process, locations }),
            Err(error) => Err(Error::AgentLaunchFailed { agent: agent.name, cause: error.into() }),
        }
    }
}
