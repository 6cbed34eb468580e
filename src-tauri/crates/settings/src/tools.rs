//! The MCP servers, and the limits on a call of any tool.

use std::collections::BTreeMap;

use crate::header::HeaderTemplate;

/// How to reach an MCP server.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum McpServerSettings {
    Local { command: String, args: Vec<String>, env: BTreeMap<String, String> },
    Remote(RemoteServer),
}

/// An MCP server that is reached over HTTP.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct RemoteServer {
    pub url: String,
    pub headers: Vec<HeaderTemplate>,
    pub oauth: OAuthSettings,
}

/// What a sign-in can't learn from the server. Most servers need none of it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct OAuthSettings {
    /// The id of a client that the user has registered by hand.
    pub client_id: Option<String>,
    /// The environment variable that holds that client's secret.
    pub client_secret_variable: Option<String>,
    /// The scopes to ask for, in place of those that the server suggests.
    pub scopes: Vec<String>,
    /// The loopback port that the browser is sent back to, in place of any free one.
    pub callback_port: Option<u16>,
}

/// The limits on each call of an MCP tool, or of a tool of the built-in agent.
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
