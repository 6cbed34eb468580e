//! Connects to the user's MCP servers, and serves them to every agent.

pub mod auth;
