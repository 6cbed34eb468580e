//! What is needed to run a command, and to run it again.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use sightline_exec::{CommandTree, Environment, ProcessFamily, SpawnSpec, Spawner, TreeKind};
use sightline_locale::Phrase;
use sightline_model::{Error, Result};
use sightline_support::{blocking, now};

/// Linux takes no longer argument, or variable, than 128 KiB.
const MAX_COMMAND_KIBIBYTES: usize = 127;

#[derive(Clone)]
pub struct Launch {
    pub command: String,
    pub folder: PathBuf,
    pub environment: Environment,
    pub shell: CommandShell,
}

#[derive(Clone, Copy)]
pub enum CommandShell {
    /// The shell in which the user types.
    User,
    /// The shell whose syntax models write and the guardrails read: bash, or on Windows PowerShell.
    Agent,
}

/// A command that has just started.
pub struct StartedTree {
    pub tree: CommandTree,
    pub family: ProcessFamily,
    /// When it started, in milliseconds since 1970.
    pub at: i64,
}

impl Launch {
    pub async fn start(&self, spawner: &Arc<Spawner>, kind: TreeKind) -> Result<StartedTree> {
        if self.command.trim().is_empty() {
            return Err(Error::ProcessCommandEmpty);
        }
        if self.command.len() > MAX_COMMAND_KIBIBYTES << 10 || self.command.contains('\0') {
            return Err(Error::ProcessCommandInvalid { kibibytes: MAX_COMMAND_KIBIBYTES });
        }
        let launch = self.clone();
        let spawner = spawner.clone();
        let started = blocking(move || launch.spawn(&spawner, kind)).await;
        let folder = self.folder.display().to_string();
        started.map_err(|error| Error::ProcessNotStarted { folder, cause: error.into() })
    }

    fn spawn(&self, spawner: &Spawner, kind: TreeKind) -> io::Result<StartedTree> {
        let shell = match self.shell {
            CommandShell::Agent if cfg!(unix) => "bash".to_owned(),
            _ => self.environment.shell(),
        };
        let args: &[&str] =
            if cfg!(windows) { &["-NoProfile", "-NonInteractive", "-Command"] } else { &["-c"] };
        let Some(program) = self.environment.find_program(&shell, spawner.home()) else {
            return Err(io::Error::other(Phrase::new("cause-no-command").with("command", &shell)));
        };
        let spec = SpawnSpec::new(&program, &self.environment, &self.folder, spawner.supervised());
        let tree = CommandTree::start(spec.args(args), &self.command, kind)?;
        let family = tree.id().map(ProcessFamily::of_child).unwrap_or_default();
        Ok(StartedTree { tree, family, at: now() })
    }
}
