//! One running agent with one session. Commands go in, and events come out in the agent's order.

pub mod command;
mod command_loop;
pub mod handle;
mod handshake;
mod mcp_servers;
pub mod options;
