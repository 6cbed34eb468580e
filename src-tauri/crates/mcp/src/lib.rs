//! Connects to the user's MCP servers, and serves them to every agent.
//!
//! The [`Gateway`] gives each thread its [`ThreadServers`], which the built-in agent calls directly.
//! An outside agent starts a shim for each server, and `downstream` answers the shims. `upstream`
//! talks to the servers themselves. Messages stay JSON on their way through, so that what
//! Sightline doesn't know of is passed on too.
//!
//! This crate is internal: its interface changes without notice.

mod affinity;
pub mod auth;
mod chat;
mod downstream;
mod gateway;
mod lines;
mod outcome;
mod own_tools;
mod retries;
mod rpc;
mod secrets;
mod thread_server;
mod thread_servers;
mod tool;
mod upstream;
mod watchdog;

pub use affinity::{Affinity, ToolAvailability, ToolScope, is_tool_named};
pub use chat::{CallEvent, GatewayCall, GatewayChat, ServerListener, ThreadContext};
pub use downstream::{ShimCommand, ThreadGateway};
pub use gateway::Gateway;
pub use outcome::{CallError, CallOutcome, transient_error};
pub use own_tools::{OWN_SERVER, OwnTools};
pub use retries::{RunEvent, run_with_retries};
pub use sightline_shim::FLAG as SHIM_FLAG;
pub use thread_servers::ThreadServers;
pub use tool::{ServerState, ServerTool, ToolEffect};
pub use watchdog::{ToolControl, Watched};
