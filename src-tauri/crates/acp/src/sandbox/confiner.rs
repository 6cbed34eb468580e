//! Decides whether an agent gets a sandbox, opens that, and fits it to the agent.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use sightline_exec::{Environment, Spawner};
use sightline_files::DataFolder;
use sightline_model::{Error, Result};
use sightline_processes::{ChatSandbox, Processes};
use sightline_sandbox::{SandboxRequest, Sandboxes};
use sightline_settings::{HostPattern, SandboxSettings};
use sightline_support::blocking;

use crate::catalogue::definition::AgentDefinition;
use crate::sandbox::needs::{self, FoundNeeds, as_text};
use crate::sandbox::order::{Confinement, SandboxOrder};
use crate::settings_files::locations::SettingsLocations;

pub(crate) struct Confiner {
    sandboxes: Sandboxes,
    spawner: Arc<Spawner>,
    processes: Arc<Processes>,
    data: DataFolder,
}

/// An agent that is about to start.
pub(crate) struct StartingAgent<'a> {
    pub agent: &'a AgentDefinition,
    pub program: &'a Path,
    pub locations: &'a SettingsLocations,
    /// The environment with what Sightline adds.
    pub environment: Environment,
    /// The chat's private folder, with the gateway's socket.
    pub gateway: Option<PathBuf>,
    /// A file of settings that Sightline has written for this start.
    pub settings_file: Option<PathBuf>,
    pub is_terminal: bool,
}

#[cfg_attr(not(unix), allow(dead_code))]
struct OpenDoor {
    door: Box<dyn Send + Sync>,
    folder: PathBuf,
    /// The agent's environment, with the scripts on PATH.
    environment: Environment,
}

/// The source of the sandboxes on this machine.
pub fn new_sandboxes(spawner: &Spawner, data: &DataFolder) -> Sandboxes {
    let helper = sightline_shim::program_beside(spawner.supervisor());
    Sandboxes::new(spawner.home().to_owned(), data.clone(), helper)
}

impl Confiner {
    pub fn new(spawner: Arc<Spawner>, processes: Arc<Processes>, data: DataFolder) -> Self {
        Self { sandboxes: new_sandboxes(&spawner, &data), spawner, processes, data }
    }

    /// Returns the thread's sandbox, or `None` if the agent goes without, of which the holder is
    /// told. A machine that has a sandbox and fails to open it starts no agent.
    pub async fn open(
        &self,
        order: &SandboxOrder,
        agent: &AgentDefinition,
        project: &Path,
        environment: &Environment,
    ) -> Result<Option<Arc<ChatSandbox>>> {
        if let Err(reason) = self.check(&order.settings, agent, environment).await {
            self.processes.note_sandbox(&order.thread, None);
            order.holder.note_start(Err(reason));
            return Ok(None);
        }
        // An earlier start may have left servers in it, and files in its temporary folder.
        let earlier = self.processes.sandbox_of(&order.thread).and_then(|it| it.upgrade());
        if let Some(earlier) = earlier.filter(|earlier| earlier.project() == project) {
            return Ok(Some(earlier));
        }
        let settings = order.settings.clone();
        let request = SandboxRequest { project: project.into(), settings, ..Default::default() };
        let opened = self.sandboxes.open(request, environment, order.holder.clone()).await?;
        let sandbox = Arc::new(ChatSandbox::new(opened, project.into(), order.holder.clone()));
        self.processes.note_sandbox(&order.thread, Some(&sandbox));
        Ok(Some(sandbox))
    }

    /// Runs the canary, if the agent would get a sandbox. A failure shows when the agent starts.
    pub async fn prove_for(
        &self,
        agent: &AgentDefinition,
        settings: &SandboxSettings,
        environment: &Environment,
    ) {
        let _ = self.check(settings, agent, environment).await;
    }

    async fn check(
        &self,
        settings: &SandboxSettings,
        agent: &AgentDefinition,
        environment: &Environment,
    ) -> Result<()> {
        if !agent.takes_sandbox {
            return Err(Error::SandboxNotForAgent { agent: agent.name.clone() });
        }
        if settings.enabled == Some(false) {
            return Err(Error::SandboxOff);
        }
        self.sandboxes.check(settings, environment).await
    }

    /// Gives the sandbox what the agent needs, and tells the holder. Returns the environment that
    /// the agent starts with.
    pub async fn fit(
        &self,
        order: &SandboxOrder,
        sandbox: &Arc<ChatSandbox>,
        starting: StartingAgent<'_>,
    ) -> Environment {
        let opened = self.open_door(sandbox, &starting).await;
        let StartingAgent {
            agent,
            program,
            locations,
            mut environment,
            gateway,
            settings_file,
            ..
        } = starting;
        let find = {
            let agent = agent.clone();
            let program = program.to_owned();
            let locations = locations.clone();
            let data = self.data.clone();
            move || needs::find(&agent, &program, &locations, &data)
        };
        let FoundNeeds { mut needs, dotenv } = blocking(find).await;
        let quirks = &agent.quirks.sandbox;
        let mut door = None;
        let mut private_folder = gateway;
        if let Some(opened) = opened {
            door = Some(opened.door);
            private_folder = Some(opened.folder);
            // Some of the built-in agent's commands run outside, and the rest get the scripts as they start.
            if !agent.is_built_in() {
                environment = opened.environment;
            }
            needs.readable.push(as_text(self.spawner.supervisor()));
        }
        let environment = environment.with_variables(&dotenv).with_variables(&quirks.variables);
        // What Sightline adds must arrive, even if it looks like a secret.
        for (name, value) in environment.variables() {
            let name = name.to_string_lossy();
            if locations.environment.get(&name) != Some(value) {
                needs.variables.push(name.into_owned());
            }
        }
        needs.readable.extend(settings_file.as_deref().map(as_text));

        let confinement = Confinement {
            sandbox: sandbox.clone(),
            environment: locations.environment.clone(),
            is_built_in: agent.is_built_in(),
            door,
            own_hosts: patterns(&needs.hosts),
            telemetry_hosts: patterns(&quirks.telemetry),
            background_hosts: patterns(&quirks.background),
        };
        sandbox.get().set_request(SandboxRequest {
            project: locations.root.clone(),
            agent: needs,
            settings: order.settings.clone(),
            sockets: Vec::from_iter(private_folder),
        });
        order.holder.note_start(Ok(confinement));
        environment
    }

    /// Without the door, a chat's agent still has the gateway's tool.
    #[cfg(unix)]
    async fn open_door(
        &self,
        sandbox: &Arc<ChatSandbox>,
        starting: &StartingAgent<'_>,
    ) -> Option<OpenDoor> {
        use sightline_processes::{DoorAsking, DoorSurroundings, WayOutDoor};

        let tool_marker = starting.agent.quirks.sandbox.tool_marker.clone();
        let surroundings = DoorSurroundings {
            spawner: self.spawner.clone(),
            sandbox: Arc::downgrade(sandbox),
            root: starting.locations.root.clone(),
            environment: starting.locations.environment.clone(),
            asking: starting.is_terminal.then_some(DoorAsking { tool_marker }),
        };
        let environment = starting.environment.clone();
        match WayOutDoor::open(starting.gateway.clone(), surroundings, environment).await {
            Ok((door, environment)) => {
                Some(OpenDoor { folder: door.folder.clone(), door: Box::new(door), environment })
            }
            Err(error) => {
                tracing::warn!(kind = ?error.kind(), "the way out has no scripts");
                None
            }
        }
    }

    #[cfg(not(unix))]
    async fn open_door(&self, _: &Arc<ChatSandbox>, _: &StartingAgent<'_>) -> Option<OpenDoor> {
        None
    }
}

fn patterns(hosts: &[String]) -> Vec<HostPattern> {
    hosts.iter().filter_map(|host| HostPattern::parse(host)).collect()
}
