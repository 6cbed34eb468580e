//! Which tools are offered in a chat, and why.

use serde::{Deserialize, Serialize};

use crate::Tool;
use crate::tools::{Action, Own};

/// A project's entry for the type of object that a chat is about.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Affinity {
    pub object_type: String,
    /// Each is `TOOL` or `SERVER/TOOL`.
    pub tools: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Offered {
    Always,
    /// No entry narrows the tools.
    WithAll,
    Listed,
    NotListed,
    NotReadOnly,
}

impl Offered {
    pub fn of(tool: &Tool, affinity: Option<&Affinity>, read_only: bool) -> Self {
        match affinity {
            _ if tool.action == Action::Own(Own::ShowCapabilities) => Self::Always,
            Some(it) if !it.tools.iter().any(|name| tool.is_named(name)) => Self::NotListed,
            _ if read_only && !tool.only_reads() => Self::NotReadOnly,
            Some(_) => Self::Listed,
            None => Self::WithAll,
        }
    }

    pub fn is_active(self) -> bool {
        !matches!(self, Self::NotListed | Self::NotReadOnly)
    }
}
