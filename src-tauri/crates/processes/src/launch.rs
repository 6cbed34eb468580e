//! What is needed to run a command, and to run it again.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use futures::FutureExt;
use sightline_exec::{CommandTree, Environment, ProcessFamily, SpawnSpec, Spawner, TreeKind};
use sightline_locale::Phrase;
use sightline_model::{Error, Result};
use sightline_support::{blocking, now};

use crate::sandbox::ChatSandbox;

/// Linux takes no longer argument, or variable, than 128 KiB.
const MAX_COMMAND_KIBIBYTES: usize = 127;

#[derive(Clone)]
pub struct Launch {
    pub command: String,
    pub folder: PathBuf,
    pub environment: Environment,
    pub shell: CommandShell,
    pub sandbox: Option<Arc<ChatSandbox>>,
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
        let folder = self.folder.display().to_string();
        let not_started = |error: io::Error| Error::ProcessNotStarted {
            folder: folder.clone(),
            cause: error.into(),
        };
        let mut shell = blocking(move || launch.shell_spec(&spawner)).await.map_err(not_started)?;
        if let Some(sandbox) = &self.sandbox {
            // The future is boxed, so that its callers don't carry room for it.
            shell = sandbox.get().wrap(sandbox.with_scripts(shell)).boxed().await?;
        }
        let command = self.command.clone();
        let spawn = move || {
            let tree = CommandTree::start(shell, &command, kind)?;
            let family = tree.id().map(ProcessFamily::of_child).unwrap_or_default();
            Ok(StartedTree { tree, family, at: now() })
        };
        blocking(spawn).await.map_err(not_started)
    }

    fn shell_spec(&self, spawner: &Spawner) -> io::Result<SpawnSpec> {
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
        Ok(spec.args(args))
    }
}
