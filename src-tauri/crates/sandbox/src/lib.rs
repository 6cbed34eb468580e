//! Confines a process: what it may write, which secrets it sees, and whom it may connect to.
//!
//! [`Sandboxes::open`] gives a [`Sandbox`] for one project and one agent, which wraps a `SpawnSpec`.
//!
//! - `files` turns the request and the disk into a plan, which is plain data.
//! - `variables` filters the environment.
//! - `network` decides on each connection, dials it, and has the HTTP proxy.
//! - `linux` carries a plan out with bubblewrap, and `seatbelt` does so on macOS.
//! - `signing` has commits signed outside, where the keys are.
//! - `sandbox_files` applies the plan to what the host does for an agent, and explains failures.
//! - `canary` proves that the result confines.

mod blocked;
mod canary;
mod context;
mod failures;
pub mod files;
mod folders;
mod foreground;
mod known;
#[cfg(target_os = "linux")]
mod linux;
pub mod network;
mod owner;
mod request;
mod sandbox;
mod sandbox_files;
mod sandboxes;
#[cfg_attr(target_os = "linux", expect(dead_code, reason = "compiled for its tests"))]
mod seatbelt;
mod signing;
mod variables;

pub use blocked::{Blocked, BlockedKind, SandboxGrant};
pub use failures::may_be_blocked;
pub use foreground::run_in_foreground;
pub use owner::{RefusingOwner, SandboxNotice, SandboxOwner};
pub use request::{AgentNeeds, ProtectedPath, RelocatedFile, SandboxRequest};
pub use sandbox::Sandbox;
pub use sandbox_files::{FileView, SandboxFiles};
pub use sandboxes::Sandboxes;

/// Does a helper's work and exits, if this process was started as one of the sandbox's helpers.
/// Call this first in `main`, before any thread starts.
pub fn run_if_asked() {
    let mut args = std::env::args_os().skip(1);
    let Some(flag) = args.next() else { return };
    let status = match flag.to_str() {
        Some(canary::FLAG) => canary::run(args),
        #[cfg(target_os = "linux")]
        Some(linux::OUTER_FLAG) => linux::run_outer_helper(args),
        #[cfg(target_os = "linux")]
        Some(linux::INNER_FLAG) => linux::run_inner_helper(args),
        Some(first) if signing::is_signing_call(first) => {
            signing::run_client(&std::env::args_os().skip(1).collect::<Vec<_>>())
        }
        _ => return,
    };
    std::process::exit(status);
}
