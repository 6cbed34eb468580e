//! The client for MCP servers, whose tools the model can call.

mod connection;
mod servers;

pub(crate) use servers::McpServers;
pub use servers::probe_server;
