//! The built-in agent: a model, its tools and its memory, behind ACP.
//!
//! It runs inside the app, and reaches files, processes and settings only through a [`Host`].
//! Requests arrive in `server`, a prompt begins in `session`, and `turn` alternates between the
//! model and its tool calls. Everything that goes back to the app passes through `client`.
//!
//! This crate is internal: its interface changes without notice.

mod client;
mod error;
mod extensions;
mod host;
mod memory;
mod model;
mod server;
mod server_listener;
mod session;
mod session_state;
mod system_prompt;
mod tools;
mod turn;

pub use error::BuiltInAgentError;
pub use extensions::{AFFINITY_METHOD, STATUS_METHOD};
pub use host::{AgentHost, AgentSetup, FileContents, SearchMatch};
pub use model::ProviderEndpoint;
pub use server::serve;
pub use session::READ_ONLY_MODE;
pub use tools::{Tool, built_in_tools};
