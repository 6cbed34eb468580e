//! Keeps the list of what runs in the background of each project.
//!
//! | where | what |
//! |---|---|
//! | `registry`, `list`, `process` | Start, stop and restart processes, and list them. |
//! | `launch`, `own_run` | A command that Sightline runs under a supervisor of its own. |
//! | `leftovers`, `adopted` | What an outside agent's command has left running below that agent. |
//! | `foreground` | A command of the built-in agent, which may yet move to the background. |
//! | `chat`, `tools`, `tool_server` | What one chat's agent may do with processes, and the tools for that. |
//! | `sandbox`, `way_out` | The sandbox that a chat's processes run in, and how a carded command leaves it. |
//! | `log`, `ports` | What a process prints, and where it listens. |
//! | `scripts` | The commands that a project's files offer. |

mod adopted;
mod chat;
mod foreground;
mod info;
mod launch;
mod leftovers;
mod list;
mod log;
mod namespaces;
mod own_run;
mod ports;
mod process;
mod registry;
mod sandbox;
mod scripts;
mod tool_server;
mod tools;
mod way_out;

pub use adopted::AdoptedProcess;
pub use chat::{ChatProcesses, FindLog, LeftoverSearch};
pub use foreground::{CommandEvent, ForegroundCommand};
pub use info::{ProcessInfo, ProcessOutput, ProcessStarter, ProcessState};
pub use leftovers::attribution::{CallProgress, CommandCall};
pub use log::watcher::LogWatcher;
pub use registry::{AgentSurroundings, Processes};
pub use sandbox::{BlockListener, ChatSandbox, OutsidePermit};
pub use scripts::offer::{ProjectScripts, Script, ScriptSource, read_scripts};
pub use tool_server::{ProcessTools, keep_alive};
pub use tools::{process_started_by, start_process};
#[cfg(unix)]
pub use way_out::door::{DoorAsking, DoorSurroundings, WayOutDoor};
pub use way_out::tool::{OUTSIDE_ARGUMENT, RUN_OUTSIDE};

/// Stands in for a command outside the sandbox and exits, if this process was started for that.
/// Call this first in `main`.
pub fn run_if_asked() {
    #[cfg(unix)]
    way_out::client::run_if_asked();
}
