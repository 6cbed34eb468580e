//! Which tools are offered in a chat, and why.

use serde::{Deserialize, Serialize};

/// A project's entry for the type of object that a chat is about.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Affinity {
    pub object_type: String,
    /// The tools for that type, each as `TOOL` or `SERVER/TOOL`.
    pub tools: Vec<String>,
}

/// What narrows the tools of a chat.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ToolScope {
    pub affinity: Option<Affinity>,
    pub read_only: bool,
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

impl ToolScope {
    /// Decides on one tool. `server` is `None` for a tool of the built-in agent.
    pub fn availability(
        &self,
        server: Option<&str>,
        tool: &str,
        only_reads: bool,
    ) -> ToolAvailability {
        let means_tool = |typed: &String| is_tool_named(server, tool, typed);
        match &self.affinity {
            Some(entry) if !entry.tools.iter().any(means_tool) => ToolAvailability::NotListed,
            _ if self.read_only && !only_reads => ToolAvailability::NotReadOnly,
            Some(_) => ToolAvailability::Listed,
            None => ToolAvailability::WithAll,
        }
    }

    /// Words an availability for the model.
    pub fn explain(&self, availability: ToolAvailability) -> String {
        let kind = self.affinity.as_ref().map_or("", |affinity| &affinity.object_type);
        match availability {
            ToolAvailability::Always | ToolAvailability::WithAll => "active".to_owned(),
            ToolAvailability::Listed => format!("active for the object type {kind:?}"),
            ToolAvailability::NotListed => format!("not active for the object type {kind:?}"),
            ToolAvailability::NotReadOnly => "not active in read-only mode".to_owned(),
        }
    }

    /// Tells the model why its call of a tool that isn't active is refused.
    pub fn refusal(&self, tool: &str, availability: ToolAvailability) -> String {
        format!("{tool} was refused: it is {}.", self.explain(availability))
    }
}

impl ToolAvailability {
    pub fn is_active(self) -> bool {
        !matches!(self, Self::NotListed | Self::NotReadOnly)
    }
}

/// Whether a name that someone typed, as `TOOL` or `SERVER/TOOL`, means this tool.
pub fn is_tool_named(server: Option<&str>, tool: &str, typed: &str) -> bool {
    let parts: Vec<_> = typed.split('/').map(str::trim).collect();
    let typed = parts.join("/").to_lowercase();
    typed == tool.to_lowercase()
        || server.is_some_and(|server| typed == format!("{server}/{tool}").to_lowercase())
}
