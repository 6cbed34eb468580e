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
use crate::gateway::access::ServerAccess;
use crate::gateway::handover::Handover;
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

    /// Starts the agent `id`, or the default one, in `folder`. An outside agent gets the shims of
    /// `servers`.
    pub async fn start(
        &self,
        id: Option<&str>,
        folder: &Path,
        thread: ThreadId,
        servers: Option<&ServerAccess>,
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
        let shims = match servers {
            Some(servers) if !agent.is_built_in() => servers.shims().await,
            _ => Vec::new(),
        };
        let prepare = {
            let folder = folder.to_owned();
            let agent = agent.clone();
            let home = self.spawner.home().to_owned();
            let data = self.config.data.clone();
            move || -> Result<_> {
                let folder = picker::real_folder(&folder)?;
                let locations = SettingsLocations::new(&agent, environment, &folder, &home);
                let handover = Handover::new(shims, &agent.quirks.mcp, &locations);
                let mut options = asking::for_chat(&agent, &locations, &data)?;
                options.extra_args.extend_from_slice(&handover.extra_args);
                options.environment = options.environment.with_variables(&handover.variables);
                Ok((locations, options, handover))
            }
        };
        let (locations, StartOptions { extra_args, environment }, handover) =
            blocking(prepare).await?;
        if let Some(servers) = servers {
            servers.set_handover(handover);
        }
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
