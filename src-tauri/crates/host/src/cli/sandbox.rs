//! `sightline sandbox`: runs a command as an agent's would run, with nobody to ask.

use std::ffi::OsString;
use std::path::{Path, PathBuf, absolute};
use std::sync::Arc;
use std::{env, io};

use sightline_exec::{Lifetime, SpawnSpec};
use sightline_files::picker;
use sightline_model::{Error, Result};
use sightline_sandbox::{RefusingOwner, SandboxRequest, run_in_foreground};
use sightline_support::blocking;

use crate::config::Config;

/// Returns the command's exit status. The command is confined even if the sandbox is switched off.
pub async fn run(config: Config, project: PathBuf, command: Vec<OsString>) -> Result<u8> {
    let failed = |error: io::Error| Error::SandboxFailed { cause: error.into() };
    let (program, args) =
        command.split_first().ok_or_else(|| failed(io::ErrorKind::InvalidInput.into()))?;
    let planning = config.clone();
    let (request, folder) = blocking(move || plan(&planning, &project)).await?;
    let environment = config.spawner().environment().await;
    let sandbox = config.sandboxes().open(request, &environment, Arc::new(RefusingOwner)).await?;

    let lifetime = Lifetime::Attached { kill_on_drop: true };
    let spec = SpawnSpec::new(program.as_ref(), &environment, &folder, lifetime).args(args);
    let status = async { run_in_foreground(sandbox.wrap(spec).await?).await.map_err(failed) }.await;
    sandbox.close().await;
    status
}

/// Returns the request, and the folder to start in: the current one, if that is in the project.
fn plan(config: &Config, project: &Path) -> Result<(SandboxRequest, PathBuf)> {
    let root = absolute(project).map_err(|error| Error::directory_unreadable(project, error))?;
    let root = picker::real_folder(&root)?;
    let settings = sightline_guard::sandbox_settings_of(&config.data, &root)?;
    let current = env::current_dir().ok().filter(|current| current.starts_with(&root));
    let folder = current.unwrap_or_else(|| root.clone());
    Ok((SandboxRequest { project: root, settings, ..SandboxRequest::default() }, folder))
}
