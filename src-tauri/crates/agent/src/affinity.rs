//! Which tools are offered in a chat, and why.

use serde::{Deserialize, Serialize};

use crate::tools::{BuiltInTool, Tool, ToolSource};

/// A project's entry for the type of object that a chat is about.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Affinity {
    pub object_type: String,
    /// The tools for that type, each as `TOOL` or `SERVER/TOOL`.
    pub tools: Vec<String>,
}

/// Whether the model is offered a tool, and why.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ToolAvailability {
    Always,
    /// The tool is offered because no entry narrows the tools.
    WithAll,
    Listed,
    NotListed,
    NotReadOnly,
}

impl ToolAvailability {
    pub fn for_tool(tool: &Tool, affinity: Option<&Affinity>, read_only: bool) -> Self {
        match affinity {
            _ if tool.source == ToolSource::BuiltIn(BuiltInTool::ShowCapabilities) => Self::Always,
            Some(entry) if !entry.tools.iter().any(|name| tool.is_named(name)) => Self::NotListed,
            _ if read_only && !tool.only_reads() => Self::NotReadOnly,
            Some(_) => Self::Listed,
            None => Self::WithAll,
        }
    }

    pub fn is_active(self) -> bool {
        !matches!(self, Self::NotListed | Self::NotReadOnly)
    }
}
