//! The MCP servers, and the limits on a call of any tool.

use std::collections::BTreeMap;

/// How to reach an MCP server.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum McpServerSettings {
    Local { command: String, args: Vec<String>, env: BTreeMap<String, String> },
    Remote { url: String },
}

/// The limits on each tool call of the built-in agent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ToolLimits {
    pub timeout_seconds: u32,
    pub max_attempts: u32,
}

impl Default for ToolLimits {
    fn default() -> Self {
        Self { timeout_seconds: 120, max_attempts: 3 }
    }
}
