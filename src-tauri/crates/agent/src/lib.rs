//! The built-in agent: a model, its tools and its memory, behind ACP.
//!
//! It runs inside the app, and reaches files, processes and settings only through a [`Host`].
//! Requests arrive in `server`, a prompt begins in `session`, and `turn` alternates between the
//! model and its tool calls. Everything that goes back to the app passes through `client`.
//!
//! This crate is internal: its interface changes without notice.

mod affinity;
mod client;
mod error;
mod extensions;
mod host;
mod mcp;
mod memory;
mod model;
mod server;
mod session;
mod session_state;
mod system_prompt;
mod tools;
mod turn;
mod watchdog;

pub use affinity::{Affinity, ToolAvailability};
pub use error::{BuiltInAgentError, describe_with_sources};
pub use extensions::{AFFINITY_METHOD, STATUS_METHOD};
pub use host::{AgentHost, AgentSetup, FileContents, ProgramToStart, SearchMatch, StartedProgram};
pub use mcp::probe_server;
pub use model::ProviderEndpoint;
pub use server::serve;
pub use session::READ_ONLY_MODE;
pub use tools::{ServerState, Tool, ToolEffect, built_in_tools};
