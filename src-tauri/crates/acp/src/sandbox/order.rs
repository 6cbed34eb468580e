//! What a thread says about the sandbox that its agent is to start in, and what it hears back.

use std::sync::Arc;

use sightline_exec::Environment;
use sightline_model::{Result, ThreadId};
use sightline_processes::{BlockListener, ChatSandbox};
use sightline_sandbox::SandboxOwner;
use sightline_settings::{HostPattern, SandboxSettings};

/// The thread's side of its sandbox.
pub trait SandboxHolder: SandboxOwner + BlockListener {
    /// Learns how the agent is about to start: confined, or why not.
    fn note_start(&self, start: Result<Confinement>);
}

pub struct SandboxOrder {
    pub thread: ThreadId,
    /// The settings in force, with the project's switch in `enabled`.
    pub settings: SandboxSettings,
    pub holder: Arc<dyn SandboxHolder>,
}

/// A proven sandbox with an agent in it. The sandbox stays open while this is held.
pub struct Confinement {
    pub sandbox: Arc<ChatSandbox>,
    /// The agent's environment, before the sandbox has removed anything.
    pub environment: Environment,
    /// Whether Sightline itself runs the agent's commands and file tools.
    pub is_built_in: bool,
    /// The way out for the commands in the agent's own shell, which closes when it is dropped.
    pub door: Option<Box<dyn Send + Sync>>,
    pub own_hosts: Vec<HostPattern>,
    /// The hosts that are refused without a card.
    pub telemetry_hosts: Vec<HostPattern>,
    /// The hosts that are refused without a card unless a command may be running.
    pub background_hosts: Vec<HostPattern>,
}
