//! What the built-in agent is given of the app.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use futures::FutureExt;
use sightline_agent::{Child, Failure, File, Found, Host, Program, ServerState, Setup};
use sightline_exec::{Environment, Process};
use sightline_locale as locale;
use sightline_model::Error;
use sightline_settings::{Model, Settings};
use sightline_support::locked;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use crate::built_in::{Shared, disk, keys};
use crate::config::AgentConfig;

pub struct AppHost {
    pub config: AgentConfig,
    pub environment: Environment,
    pub shared: Arc<Shared>,
}

impl Host for AppHost {
    fn setup(&self) -> Setup {
        let Settings { models, limits, .. } = Settings::load(&self.config.data.settings());
        let named = models.iter().filter_map(|model| model.key_variable.as_deref());
        // These hold keys whatever they are called, and a command can print any of them.
        for key in named.filter_map(|variable| keys::value_of(variable, &self.environment)) {
            sightline_mask::learn(&key);
        }
        Setup { models, limits }
    }

    fn key(&self, model: &Model) -> Result<Option<String>, Failure> {
        keys::find(model, &self.config, &self.environment)
    }

    fn instructions(&self, folder: &Path) -> Vec<(PathBuf, String)> {
        disk::instructions(folder)
    }

    fn read(&self, path: &Path) -> Result<File, String> {
        disk::read(path).map_err(|error| error.to_string())
    }

    fn write(&self, path: &Path, text: String, version: &str) -> Result<(), String> {
        disk::write(path, text, version).map_err(|error| error.to_string())
    }

    fn list(&self, folder: &Path) -> Result<Vec<String>, String> {
        disk::list(folder).map_err(|error| error.to_string())
    }

    fn find(
        &self,
        start: &Path,
        glob: Option<&str>,
        regex: Option<&str>,
        stop: &CancellationToken,
    ) -> Result<Vec<Found>, String> {
        disk::find(start, glob, regex, stop).map_err(|error| error.to_string())
    }

    fn start(&self, program: Program<'_>, folder: &Path) -> io::Result<Child> {
        let (supervisor, mut environment) = (&self.config.supervisor, self.environment.clone());
        let find = |command: &str, environment: &Environment| {
            let missing =
                || io::Error::other(locale::say("cause-no-command", &[("command", command)]));
            environment.find(command, &self.config.home).ok_or_else(missing)
        };
        let process = match program {
            Program::Command(line) => {
                let (shell, flags): (_, &[_]) = match cfg!(windows) {
                    true => ("powershell", &["-NoProfile", "-NonInteractive", "-Command"]),
                    false => ("bash", &["-c"]),
                };
                let args: Vec<_> = flags.iter().chain([&line]).map(|it| (*it).to_owned()).collect();
                Process::start_command(
                    supervisor,
                    &find(shell, &environment)?,
                    &args,
                    &environment,
                    folder,
                )?
            }
            Program::Server { command, args, env } => {
                environment = environment.with(env);
                Process::start(
                    supervisor,
                    &find(command, &environment)?,
                    args,
                    &environment,
                    folder,
                    None,
                )?
            }
        };
        let (input, output, errors, exit) = process.into_parts();
        let exit = async { exit.await.ok()?.ok()?.code() }.boxed();
        Ok(Child { input, output, errors, exit })
    }

    fn memories(&self) -> PathBuf {
        self.config.data.memories()
    }

    fn models_changed(&self) -> watch::Receiver<()> {
        self.shared.models_changed.subscribe()
    }

    fn note_server(&self, name: &str, state: &ServerState) {
        locked(&self.shared.servers).insert(name.to_owned(), state.clone());
    }

    fn say(&self, id: &str, args: &[(&str, &str)]) -> String {
        locale::say(id, args)
    }

    fn describe(&self, failure: Failure) -> String {
        Error::from(failure).to_string()
    }
}
