//! Starts an agent that speaks ACP: an external one as a process, or the built-in one as a task.

use std::path::Path;
use std::sync::Arc;

use sightline_exec::{Lease, PipedProcess, SpawnSpec, Spawner, Stream};
use sightline_files::picker;
use sightline_mcp::Gateway;
use sightline_model::{Error, Result, ThreadId};
use sightline_processes::Processes;
use sightline_support::blocking;

use crate::built_in::files::AgentFiles;
use crate::built_in::services::BuiltInServices;
use crate::built_in::state::BuiltInState;
use crate::catalogue::definition::AgentDefinition;
use crate::config::AgentConfig;
use crate::gateway::access::ServerAccess;
use crate::gateway::handover::Handover;
use crate::launch::asking::{self, StartOptions};
use crate::launch::locator::{self, LocatedAgent};
use crate::sandbox::confiner::{Confiner, StartingAgent};
use crate::sandbox::order::SandboxOrder;
use crate::settings_files::locations::SettingsLocations;

pub(crate) struct AgentStarter {
    config: AgentConfig,
    spawner: Arc<Spawner>,
    built_in: Arc<BuiltInState>,
    gateway: Arc<Gateway>,
    processes: Arc<Processes>,
    confiner: Confiner,
}

pub(crate) struct StartedAgent {
    pub agent: AgentDefinition,
    pub process: PipedProcess,
    /// The agent's folder and environment, without what Sightline adds to make it ask.
    pub locations: SettingsLocations,
    /// What a chat's session is opened with.
    pub meta: Option<serde_json::Value>,
}

impl AgentStarter {
    pub fn new(
        config: AgentConfig,
        spawner: Arc<Spawner>,
        built_in: Arc<BuiltInState>,
        gateway: Arc<Gateway>,
        processes: Arc<Processes>,
    ) -> Self {
        let confiner = Confiner::new(spawner.clone(), processes.clone(), config.data.clone());
        Self { config, spawner, built_in, gateway, processes, confiner }
    }

    pub fn confiner(&self) -> &Confiner {
        &self.confiner
    }

    pub fn config(&self) -> &AgentConfig {
        &self.config
    }

    /// Starts the agent `id`, or the default one, in `folder`. An errand has no `chat`, and so
    /// runs without MCP servers and outside the sandbox.
    pub async fn start(
        &self,
        id: Option<&str>,
        folder: &Path,
        thread: ThreadId,
        chat: Option<(&ServerAccess, &SandboxOrder)>,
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
        let (servers, order) = chat.unzip();
        // The gateway's tools depend on whether there is a sandbox, so that comes first.
        let sandbox = match order {
            Some(order) => self.confiner.open(order, &agent, folder, &environment).await?,
            None => None,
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
        let (locations, StartOptions { extra_args, mut environment }, handover) =
            blocking(prepare).await?;
        let settings_file = handover.file();
        if let Some(servers) = servers {
            servers.set_handover(handover);
        }
        let folder = &locations.root;
        if folder.to_str().is_none() {
            return Err(Error::PathNotText { path: folder.display().to_string() });
        }

        if let Some((sandbox, order)) = sandbox.as_ref().zip(order) {
            let starting = StartingAgent {
                agent: &agent,
                program: &program,
                locations: &locations,
                environment,
                gateway: servers.and_then(ServerAccess::folder),
                settings_file,
                is_terminal: false,
            };
            environment = self.confiner.fit(order, sandbox, starting).await;
        }

        let meta = asking::session_meta(&agent, sandbox.is_some());
        if agent.is_built_in() {
            let files = AgentFiles::new(sandbox, environment.clone());
            let services = BuiltInServices::new(
                self.config.clone(),
                environment,
                files,
                self.built_in.clone(),
                self.gateway.clone(),
                self.processes.clone(),
                thread,
            );
            let serve = |input, output| sightline_agent::serve(Arc::new(services), input, output);
            let process = PipedProcess::in_task(lease, serve);
            return Ok(StartedAgent { agent, process, locations, meta });
        }
        let mut spec = SpawnSpec::new(&program, &environment, folder, self.spawner.supervised())
            .args(&agent.args)
            .args(extra_args)
            .stdin(Stream::Piped);
        if let Some(sandbox) = sandbox {
            spec = sandbox.get().wrap(spec).await?;
        }
        match PipedProcess::start(spec, Some(lease)) {
            Ok(process) => Ok(StartedAgent { agent, process, locations, meta }),
            Err(error) => Err(Error::AgentLaunchFailed { agent: agent.name, cause: error.into() }),
        }
    }
}
