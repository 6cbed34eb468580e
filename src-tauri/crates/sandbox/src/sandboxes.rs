//! Opens sandboxes, once a canary has shown that they confine on this machine.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Once};

use sightline_exec::Environment;
use sightline_files::{DataFolder, picker};
use sightline_model::{Error, Result};
use sightline_settings::SandboxSettings;
use sightline_support::blocking;
use tokio::sync::OnceCell;

use crate::context::{SandboxMachine, start_failed};
use crate::owner::SandboxOwner;
use crate::request::SandboxRequest;
use crate::sandbox::Sandbox;
use crate::{canary, folders};

/// The source of a host's sandboxes.
pub struct Sandboxes {
    home: PathBuf,
    data: DataFolder,
    helper: PathBuf,
    /// The helper's real path, once the canary has passed. A failure isn't kept, because the user
    /// may mend its cause.
    proven: OnceCell<PathBuf>,
    tidying: Once,
}

impl Sandboxes {
    /// `helper` is a program that calls [`crate::run_if_asked`]. Each sandboxed process starts it
    /// twice, so it should be one that starts quickly.
    pub fn new(home: PathBuf, data: DataFolder, helper: PathBuf) -> Self {
        Self { home, data, helper, proven: OnceCell::new(), tidying: Once::new() }
    }

    /// Says why this machine has no sandbox, if it has none.
    pub async fn check(&self, settings: &SandboxSettings, environment: &Environment) -> Result<()> {
        self.proven_helper(settings, environment).await.map(drop)
    }

    /// Opens a sandbox, whatever `enabled` says on Linux. `environment` is searched for bubblewrap.
    pub async fn open(
        &self,
        request: SandboxRequest,
        environment: &Environment,
        owner: Arc<dyn SandboxOwner>,
    ) -> Result<Sandbox> {
        if request.settings.has_mistakes {
            return Err(Error::SandboxMisconfigured);
        }
        let helper = self.proven_helper(&request.settings, environment).await?.clone();
        let project = request.project.clone();
        let project = blocking(move || picker::real_folder(&project)).await?;
        let home = self.home.clone();
        let data = self.data.clone();
        let machine = blocking(move || locate(&home, data, helper)).await?;
        self.tidying.call_once(|| {
            let data = machine.data.clone();
            std::thread::spawn(move || folders::remove_unused(&data));
        });
        Sandbox::open(machine, SandboxRequest { project, ..request }, owner).await
    }

    async fn proven_helper(
        &self,
        settings: &SandboxSettings,
        environment: &Environment,
    ) -> Result<&PathBuf> {
        if cfg!(target_os = "macos") && settings.enabled != Some(true) {
            return Err(Error::SandboxUntested);
        }
        if !cfg!(any(target_os = "linux", target_os = "macos")) {
            return Err(Error::SandboxUnsupported);
        }
        let prove = || async {
            let helper = self.helper.clone();
            let helper =
                blocking(move || dunce::canonicalize(helper)).await.map_err(start_failed)?;
            Box::pin(canary::prove(&helper, environment)).await.map(|()| helper)
        };
        self.proven.get_or_try_init(prove).await
    }
}

fn locate(home: &Path, data: DataFolder, helper: PathBuf) -> Result<SandboxMachine> {
    // A service account's home folder may not exist.
    let home = dunce::canonicalize(home).unwrap_or_else(|_| home.to_owned());
    Ok(SandboxMachine { home, data: data.create()?, helper })
}
