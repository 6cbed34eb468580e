//! Installing a known agent's npm package into the data folder.

use std::path::Path;
use std::sync::Arc;

use semver::Version;
use sightline_exec::{Environment, Process, without_colours};
use sightline_model::{Cause, Error, Result};
use sightline_support::blocking;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::sync::Mutex;
use tokio_util::sync::CancellationToken;

use crate::install::copies::Copies;
use crate::launcher::Launcher;
use crate::roster::Work;

pub mod copies;
pub mod node;

/// The end of npm's complaints is what says most.
const COMPLAINT_LINES: usize = 12;

/// One run of the installer.
pub(crate) struct Installer<'a> {
    pub launcher: &'a Launcher,
    pub agent: &'a str,
    pub show: &'a (dyn Fn(Work) + Sync),
    /// Free once no process of this run is left.
    pub seat: Arc<Mutex<()>>,
}

impl Installer<'_> {
    /// The tested version if there is no copy yet, and otherwise the latest. Says whether the
    /// version in use has changed. Whatever goes wrong, what was there before still works.
    pub async fn run(&self, cancel: &CancellationToken) -> Result<bool> {
        let folder = self.launcher.config().data.agents();
        let scratch = blocking(move || {
            let made =
                std::fs::create_dir_all(&folder).and_then(|()| tempfile::tempdir_in(&folder));
            made.map_err(Error::file_failed("create", &folder))
        })
        .await?;
        let done = cancel.run_until_cancelled(self.install(scratch.path())).await;
        let _ended = self.seat.lock().await;
        blocking(move || drop(scratch)).await;
        done.unwrap_or(Err(Error::Cancelled))
    }

    async fn install(&self, scratch: &Path) -> Result<bool> {
        let (agent, environment) = self.launcher.describe(Some(self.agent)).await?;
        let package = agent.package.ok_or(Error::AgentNotInstallable { agent: agent.name })?;
        let (environment, own_node) = self.with_node(environment, scratch).await?;
        self.show_packages(0);

        let (data, id) = (self.launcher.config().data.clone(), agent.id);
        let copies = blocking(move || Copies::of(&data, &id)).await;
        let version = match &copies.current {
            None => package.tested.clone(),
            Some(_) => self.npm(&environment, scratch, &["view", &package.name, "version"]).await?,
        };
        let version = Version::parse(version.trim()).map_err(|error| self.failed(error))?;
        if copies.current.as_ref().is_some_and(|current| *current >= version) {
            return Ok(false);
        }

        let staged = scratch.join("package");
        if !copies.has(&version) {
            let (wanted, prefix) =
                (format!("{}@{version}", package.name), staged.to_string_lossy());
            let scripts = format!("--ignore-scripts={}", !package.runs_scripts);
            let args = ["install", &wanted, "--prefix", &prefix, &scripts, "--include=optional"];
            self.npm(&environment, scratch, &args).await?;
        }
        let command = agent.command;
        blocking(move || copies.adopt(version, &staged, (&package.name, &command), own_node))
            .await?;
        Ok(true)
    }

    /// Gives what it printed. Its cache goes with the scratch folder.
    async fn npm(
        &self,
        environment: &Environment,
        scratch: &Path,
        args: &[&str],
    ) -> Result<String> {
        let cache = scratch.join("cache");
        let more =
            ["--loglevel=http", "--no-audit", "--no-fund", "--no-update-notifier", "--cache"];
        self.program(
            environment,
            scratch,
            "npm",
            &[args, &more, &[&cache.to_string_lossy()]].concat(),
        )
        .await
    }

    async fn program(
        &self,
        environment: &Environment,
        folder: &Path,
        command: &str,
        args: &[&str],
    ) -> Result<String> {
        let config = self.launcher.config();
        let (wanted, variables, home) =
            (command.to_owned(), environment.clone(), config.home.clone());
        let program = blocking(move || variables.find(&wanted, &home)).await;
        let program = program.ok_or_else(|| self.failed(command))?;
        let args: Vec<_> = args.iter().map(|&arg| arg.to_owned()).collect();
        let lease = self.seat.clone().lock_owned().await;
        let mut process =
            Process::start(&config.supervisor, &program, &args, environment, folder, Some(lease))
                .map_err(|error| self.failed(error))?;

        let (mut output, mut complaints, mut fetched) = (Vec::new(), Vec::new(), 0);
        let follow = async {
            let mut lines = BufReader::new(&mut process.stderr).split(b'\n');
            while let Ok(Some(line)) = lines.next_segment().await {
                let line = without_colours(&String::from_utf8_lossy(&line));
                if !line.starts_with("npm http") {
                    complaints.push(line);
                } else if line.contains(".tgz") {
                    fetched += 1;
                    self.show_packages(fetched);
                }
            }
        };
        let _ = tokio::join!(process.stdout.read_to_end(&mut output), follow);
        match (&mut process.exit).await {
            Ok(Ok(status)) if status.success() => Ok(String::from_utf8_lossy(&output).into_owned()),
            _ => {
                // That log goes with the scratch folder.
                complaints.retain(|line| !line.contains("A complete log of this run"));
                let start = complaints.len().saturating_sub(COMPLAINT_LINES);
                Err(self.failed(complaints[start..].join("\n")))
            }
        }
    }

    fn show_packages(&self, fetched: u32) {
        (self.show)(Work::Packages { fetched });
    }

    fn failed(&self, cause: impl Into<Cause>) -> Error {
        Error::InstallFailed { cause: cause.into() }
    }
}
