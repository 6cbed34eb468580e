//! One open sandbox. Its processes share a temporary folder, and can reach each other's ports.

use std::mem;
use std::sync::{Arc, Mutex};

use sightline_exec::{Environment, SpawnSpec};
use sightline_model::{Error, Result};
use sightline_settings::SandboxSettings;
use sightline_support::{blocking, locked};
use tokio_util::sync::{CancellationToken, DropGuard};
use tokio_util::task::TaskTracker;
use tracing::Instrument;

use crate::context::{RunContext, SandboxMachine, start_failed};
use crate::files::{self, FileLayout};
use crate::folders::{LockedFolder, remove_temporary};
#[cfg(target_os = "linux")]
use crate::linux as platform;
use crate::network::{Dialer, ExposedPorts, SandboxProxy};
use crate::owner::SandboxOwner;
use crate::request::SandboxRequest;
use crate::sandbox_files::SandboxFiles;
#[cfg(not(target_os = "linux"))]
use crate::seatbelt as platform;
use crate::signing::Signer;

/// Keep this while its processes run. Dropping it cuts their network at once, and on Linux kills
/// them after a few seconds.
pub struct Sandbox {
    machine: SandboxMachine,
    request: Mutex<Arc<SandboxRequest>>,
    owner: Arc<dyn SandboxOwner>,
    temp: Arc<LockedFolder>,
    ports: ExposedPorts,
    runs: TaskTracker,
    closed: CancellationToken,
    _close_guard: DropGuard,
}

impl Sandbox {
    pub(crate) async fn open(
        machine: SandboxMachine,
        request: SandboxRequest,
        owner: Arc<dyn SandboxOwner>,
    ) -> Result<Self> {
        let data = machine.data.clone();
        let temp = blocking(move || LockedFolder::temporary(&data)).await.map_err(start_failed)?;
        let closed = CancellationToken::new();
        Ok(Self {
            machine,
            request: Mutex::new(Arc::new(request)),
            owner,
            temp: Arc::new(temp),
            ports: ExposedPorts::default(),
            runs: TaskTracker::new(),
            _close_guard: closed.clone().drop_guard(),
            closed,
        })
    }

    /// Returns a spec that starts the same program confined, once, on pipes or in a terminal and
    /// with any lifetime. Give `spec` its arguments and variables first, and start it soon, because
    /// the plan is made from the disk as it is.
    pub async fn wrap(&self, spec: SpawnSpec) -> Result<SpawnSpec> {
        let context = self.context(spec.environment());
        let mut layout = self.lay_out(&context).await?;
        for notice in mem::take(&mut layout.notices) {
            self.owner.notify(notice);
        }
        let signer = Signer::new(mem::take(&mut layout.signing), &context);
        let dialing = context.clone();
        let ports = self.ports.clone();
        let proxy = SandboxProxy::new(blocking(move || Dialer::new(&dialing, ports)).await, signer);
        let temp = self.temp.clone();
        let closed = self.closed.child_token();
        let (spec, run) =
            Box::pin(platform::prepare(spec, context, layout, proxy, temp, closed)).await?;
        self.runs.spawn(run.instrument(tracing::info_span!("sandbox")));
        Ok(spec)
    }

    /// The files as a process with this environment would find them now. This searches the project.
    pub async fn files(&self, environment: &Environment) -> Result<SandboxFiles> {
        let context = self.context(environment);
        let layout = self.lay_out(&context).await?;
        Ok(SandboxFiles::new(layout, context, self.temp.path().to_owned()))
    }

    /// Changes everything but the project, for the processes that start from now on.
    pub fn set_request(&self, request: SandboxRequest) {
        let mut current = locked(&self.request);
        *current = Arc::new(SandboxRequest { project: current.project.clone(), ..request });
    }

    /// Changes the settings for the processes that start from now on.
    pub fn set_settings(&self, settings: SandboxSettings) {
        Arc::make_mut(&mut locked(&self.request)).settings = settings;
    }

    /// Does what dropping does, and waits until the temporary folder has gone.
    pub async fn close(self) {
        self.closed.cancel();
        self.runs.close();
        self.runs.wait().await;
        blocking(move || remove_temporary(self.temp.path())).await;
    }

    fn context(&self, environment: &Environment) -> RunContext {
        RunContext {
            machine: self.machine.clone(),
            request: locked(&self.request).clone(),
            owner: self.owner.clone(),
            environment: environment.clone(),
        }
    }

    async fn lay_out(&self, context: &RunContext) -> Result<FileLayout> {
        if context.request.settings.has_mistakes {
            return Err(Error::SandboxMisconfigured);
        }
        let temp = self.temp.clone();
        let rules = blocking(move || platform::prepare_rules(temp.path())).await;
        // Without the box, a caller's future would be nested too deeply for the compiler.
        Box::pin(files::lay_out(context, rules.map_err(start_failed)?)).await
    }
}
