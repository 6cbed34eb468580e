//! One run of `npm` that installs or updates an agent.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use semver::Version;
use sightline_exec::{Environment, PipedProcess, SpawnSpec, Spawner, Stream, strip_escapes};
use sightline_files::DataFolder;
use sightline_model::{Cause, Error, Result};
use sightline_support::blocking;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::sync::Mutex;
use tokio_util::sync::CancellationToken;

use crate::catalogue::definition::AgentDefinition;
use crate::install::copies::InstalledCopies;
use crate::install::node::{self, NodeSource};
use crate::install::start_script::StartScript;

/// How many lines of npm's stderr an error shows. The last ones say the most.
const ERROR_LINES: usize = 12;

pub(crate) enum InstallProgress {
    Node { percent: u32 },
    Packages { fetched: u32 },
}

pub(crate) struct Installer<'a> {
    spawner: &'a Spawner,
    data: &'a DataFolder,
    on_progress: &'a (dyn Fn(InstallProgress) + Sync),
    /// A lock that is free once no process of this run is left.
    process_slot: Arc<Mutex<()>>,
}

impl<'a> Installer<'a> {
    pub fn new(
        spawner: &'a Spawner,
        data: &'a DataFolder,
        on_progress: &'a (dyn Fn(InstallProgress) + Sync),
    ) -> Self {
        Self { spawner, data, on_progress, process_slot: Arc::default() }
    }

    /// Installs the tested version if there is no copy yet, and otherwise the latest. Returns whether
    /// the version in use has changed. Whatever goes wrong, what was there before still works.
    #[tracing::instrument(name = "install", skip_all, fields(agent = %agent.id))]
    pub async fn run(
        &self,
        agent: AgentDefinition,
        environment: Environment,
        cancel: &CancellationToken,
    ) -> Result<bool> {
        let folder = self.data.agents();
        let scratch = blocking(move || {
            let created =
                std::fs::create_dir_all(&folder).and_then(|()| tempfile::tempdir_in(&folder));
            created.map_err(Error::file_failed("create", &folder))
        })
        .await?;
        let install = self.install(agent, environment, scratch.path());
        let result = cancel.run_until_cancelled(install).await;
        // A cancelled npm may still be writing to the scratch folder.
        let _no_process = self.process_slot.lock().await;
        blocking(move || drop(scratch)).await;
        result.unwrap_or(Err(Error::Cancelled))
    }

    async fn install(
        &self,
        agent: AgentDefinition,
        environment: Environment,
        scratch: &Path,
    ) -> Result<bool> {
        let package = agent.package.ok_or(Error::AgentNotInstallable { agent: agent.name })?;
        let (environment, node) = self.provide_node(environment, scratch).await?;
        (self.on_progress)(InstallProgress::Packages { fetched: 0 });

        let data = self.data.clone();
        let copies = blocking(move || InstalledCopies::read(&data, &agent.id)).await;
        let version = match copies.current() {
            None => package.tested.clone(),
            Some(_) => self.npm(&environment, scratch, &["view", &package.name, "version"]).await?,
        };
        let version = Version::parse(version.trim()).map_err(install_error)?;
        if copies.current().is_some_and(|current| *current >= version) {
            return Ok(false);
        }

        let staged = scratch.join("package");
        if !copies.has(&version) {
            let wanted = format!("{}@{version}", package.name);
            let prefix = staged.to_string_lossy();
            let scripts = format!("--ignore-scripts={}", !package.runs_scripts);
            let args = ["install", &wanted, "--prefix", &prefix, &scripts, "--include=optional"];
            self.npm(&environment, scratch, &args).await?;
        }
        let script = StartScript { package: package.name.clone(), command: agent.command, node };
        blocking(move || copies.activate(&version, &staged, &script)).await?;
        Ok(true)
    }

    /// Returns an environment that finds `node` and `npm`: the user's if they are recent enough, and
    /// otherwise the private ones.
    async fn provide_node(
        &self,
        environment: Environment,
        scratch: &Path,
    ) -> Result<(Environment, NodeSource)> {
        let private = node::private_programs(self.data);
        let has_npm = self.find_program(&environment, "npm").await.is_some();
        let version = self.run_program(&environment, scratch, "node", &["--version"]).await;
        if has_npm && version.is_ok_and(|version| node::is_recent_enough(&version)) {
            let found = self.find_program(&environment, "node").await;
            let is_private = found.is_some_and(|program| program.starts_with(&private));
            let source = if is_private { NodeSource::Private } else { NodeSource::Path };
            return Ok((environment, source));
        }
        let on_percent = |percent| (self.on_progress)(InstallProgress::Node { percent });
        node::ensure_private(self.data, &environment, scratch, &on_percent).await?;
        Ok((environment.with_first_on_path(private), NodeSource::Private))
    }

    /// Runs npm, and returns its stdout. Its cache is deleted with the scratch folder.
    async fn npm(
        &self,
        environment: &Environment,
        scratch: &Path,
        args: &[&str],
    ) -> Result<String> {
        let cache = scratch.join("cache");
        let cache = cache.to_string_lossy();
        let options = [
            "--loglevel=http",
            "--no-audit",
            "--no-fund",
            "--no-update-notifier",
            "--cache",
            &cache,
        ];
        self.run_program(environment, scratch, "npm", &[args, &options].concat()).await
    }

    async fn find_program(&self, environment: &Environment, command: &str) -> Option<PathBuf> {
        let environment = environment.clone();
        let command = command.to_owned();
        let home = self.spawner.home().to_owned();
        blocking(move || environment.find_program(&command, &home)).await
    }

    /// Runs a program, and returns its stdout. Each package that npm logs counts as progress.
    async fn run_program(
        &self,
        environment: &Environment,
        folder: &Path,
        command: &str,
        args: &[&str],
    ) -> Result<String> {
        let program = self.find_program(environment, command).await;
        let program = program.ok_or_else(|| install_error(command))?;
        let lease = self.process_slot.clone().lock_owned().await;
        let spec = SpawnSpec::new(&program, environment, folder, self.spawner.supervised())
            .args(args)
            .stdin(Stream::Piped);
        let mut process = PipedProcess::start(spec, Some(lease)).map_err(install_error)?;

        let mut stdout = Vec::new();
        let mut error_lines = Vec::new();
        let read_stderr = async {
            let mut fetched = 0;
            let mut lines = BufReader::new(&mut process.stderr).split(b'\n');
            while let Ok(Some(line)) = lines.next_segment().await {
                let line = strip_escapes(&String::from_utf8_lossy(&line));
                if !line.starts_with("npm http") {
                    error_lines.push(line);
                } else if line.contains(".tgz") {
                    fetched += 1;
                    (self.on_progress)(InstallProgress::Packages { fetched });
                }
            }
        };
        // The exit status alone says whether the program has succeeded.
        let _ = tokio::join!(process.stdout.read_to_end(&mut stdout), read_stderr);
        if matches!((&mut process.exit).await, Ok(Ok(status)) if status.success()) {
            return Ok(String::from_utf8_lossy(&stdout).into_owned());
        }
        // The log that this line points to is deleted with the scratch folder.
        error_lines.retain(|line| !line.contains("A complete log of this run"));
        let start = error_lines.len().saturating_sub(ERROR_LINES);
        Err(install_error(error_lines[start..].join("\n")))
    }
}

fn install_error(cause: impl Into<Cause>) -> Error {
    Error::InstallFailed { cause: cause.into() }
}
