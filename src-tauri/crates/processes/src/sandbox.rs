//! A chat's sandbox as its processes have it, with the permits that let a carded command out of it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use sightline_exec::Environment;
use sightline_risk::OutsideCommand;
use sightline_sandbox::{Blocked, Sandbox, may_be_blocked};
use sightline_support::{blocking, locked};

/// Learns what the sandbox has kept from a command or a tool that Sightline itself runs.
pub trait BlockListener: Send + Sync {
    fn note_blocked(&self, blocked: Blocked);
}

pub struct ChatSandbox {
    sandbox: Sandbox,
    project: PathBuf,
    listener: Arc<dyn BlockListener>,
    permits: Mutex<Vec<OutsidePermit>>,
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
        Self { sandbox, project, listener, permits: Mutex::default() }
    }

    pub fn get(&self) -> &Sandbox {
        &self.sandbox
    }

    pub fn project(&self) -> &Path {
        &self.project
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
