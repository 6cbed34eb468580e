//! A chat's sandbox as its processes have it, with the permits that let a carded command out of it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use sightline_exec::{Environment, SpawnSpec};
use sightline_risk::OutsideCommand;
use sightline_sandbox::{Blocked, BlockedKind, FileView, Sandbox, may_be_blocked};
use sightline_support::{blocking, locked};

/// The thread's side of what its sandbox keeps from a command or a tool.
#[async_trait]
pub trait BlockListener: Send + Sync {
    fn note_blocked(&self, blocked: Blocked);

    /// Asks whether a command of an agent's terminal UI may run outside. This waits for the user.
    async fn may_leave(&self, line: String, folder: PathBuf) -> bool;
}

pub struct ChatSandbox {
    sandbox: Sandbox,
    project: PathBuf,
    listener: Arc<dyn BlockListener>,
    permits: Mutex<Vec<OutsidePermit>>,
    /// The folder of the way out's scripts, for the commands that Sightline itself starts inside.
    scripts: Mutex<Option<PathBuf>>,
}

/// The right to run something outside the sandbox, once. Only the guardrails give one.
pub enum OutsidePermit {
    /// A whole line that Sightline runs for the agent.
    Line(String),
    /// One command of a line that the agent runs in its own shell.
    Command(OutsideCommand),
}

impl ChatSandbox {
    pub fn new(sandbox: Sandbox, project: PathBuf, listener: Arc<dyn BlockListener>) -> Self {
        Self { sandbox, project, listener, permits: Mutex::default(), scripts: Mutex::default() }
    }

    pub fn get(&self) -> &Sandbox {
        &self.sandbox
    }

    pub fn project(&self) -> &Path {
        &self.project
    }

    pub fn set_scripts(&self, folder: PathBuf) {
        *locked(&self.scripts) = Some(folder);
    }

    pub(crate) fn with_scripts(&self, spec: SpawnSpec) -> SpawnSpec {
        let Some(scripts) = locked(&self.scripts).clone() else { return spec };
        let environment = spec.environment().clone().with_first_on_path(scripts);
        spec.env("PATH", environment.get("PATH").unwrap_or_default())
    }

    pub fn listener(&self) -> Arc<dyn BlockListener> {
        self.listener.clone()
    }

    /// Whether each of the files is hidden, or reads as a stand-in.
    pub async fn conceals(&self, environment: &Environment, paths: Vec<PathBuf>) -> bool {
        let Ok(files) = self.sandbox.files(environment).await else { return false };
        let is_concealed = move |path: &PathBuf| {
            !matches!(files.read(path), Ok(FileView::Real(_)))
                || files.write(path).is_err_and(|blocked| blocked.kind == BlockedKind::Masked)
        };
        blocking(move || paths.iter().all(is_concealed)).await
    }

    pub fn add_permits(&self, permits: Vec<OutsidePermit>) {
        locked(&self.permits).extend(permits);
    }

    pub fn clear_permits(&self) {
        locked(&self.permits).clear();
    }

    /// Uses up a permit that fits, and returns whether there was one.
    pub(crate) fn take_permit(&self, fits: impl Fn(&OutsidePermit) -> bool) -> bool {
        let mut permits = locked(&self.permits);
        let index = permits.iter().position(fits);
        index.map(|index| permits.remove(index)).is_some()
    }

    /// Finds what the sandbox has kept from a command, by the command's output.
    pub async fn find_blocked(
        &self,
        environment: &Environment,
        output: String,
        folder: PathBuf,
    ) -> Vec<Blocked> {
        if !may_be_blocked(&output) {
            return Vec::new();
        }
        let Ok(files) = self.sandbox.files(environment).await else { return Vec::new() };
        blocking(move || files.find_blocked(&output, &folder)).await
    }

    /// Has the user offered what was blocked, and returns the reason for the model.
    pub fn report_blocked(&self, blocked: Blocked) -> String {
        let reason = blocked.phrase().to_string();
        self.listener.note_blocked(blocked);
        reason
    }
}
