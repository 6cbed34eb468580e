//! The MCP servers, and the limits on a call of any tool.

use std::collections::BTreeMap;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Server {
    Local { command: String, args: Vec<String>, env: BTreeMap<String, String> },
    Remote { url: String },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    pub timeout_seconds: u32,
    pub max_attempts: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self { timeout_seconds: 120, max_attempts: 3 }
    }
}
