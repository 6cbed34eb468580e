//! A tool of an MCP server, and what its annotations say about it.

use serde::Serialize;
use serde_json::{Value, json};
use sightline_model::Result;

use crate::affinity::{ToolAvailability, ToolScope, is_tool_named};

/// An MCP server's tools, or why it has none.
pub type ServerState = Result<Vec<ServerTool>>;

#[derive(Debug, Clone, PartialEq)]
pub struct ServerTool {
    pub server: String,
    pub name: String,
    pub description: String,
    /// The effect that the tool declares.
    pub effect: Option<ToolEffect>,
    /// Whether running the tool twice does no more than running it once.
    pub repeatable: bool,
    /// Whether the tool is one of Sightline's own.
    pub is_own: bool,
    /// The tool as its server listed it.
    pub definition: Value,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ToolEffect {
    Reads,
    /// The tool only reads, but can send its arguments anywhere.
    ReadsAnywhere,
    Destroys,
}

impl ServerTool {
    /// Reads an entry of `tools/list`, or returns `None` if it has no name.
    pub fn read(server: &str, is_own: bool, mut definition: Value) -> Option<Self> {
        let name = definition["name"].as_str().filter(|name| !name.is_empty())?.to_owned();
        // Agents reject a whole list if one of its schemas isn't that of an object.
        if !definition["inputSchema"].is_object() {
            definition["inputSchema"] = json!({});
        }
        if definition["inputSchema"]["type"].is_null() {
            definition["inputSchema"]["type"] = "object".into();
        }
        let hints = &definition["annotations"];
        let is_idempotent = hints["readOnlyHint"] == true || hints["idempotentHint"] == true;
        Some(Self {
            server: server.to_owned(),
            name,
            description: definition["description"].as_str().unwrap_or_default().to_owned(),
            effect: ToolEffect::declared_by(hints),
            repeatable: is_idempotent && !is_own,
            is_own,
            definition,
        })
    }

    /// Returns `SERVER/TOOL`.
    pub fn full_name(&self) -> String {
        format!("{}/{}", self.server, self.name)
    }

    /// Whether a name that someone typed, as `TOOL` or `SERVER/TOOL`, means this tool.
    pub fn is_named(&self, typed: &str) -> bool {
        is_tool_named(Some(&self.server), &self.name, typed)
    }

    pub fn availability(&self, scope: &ToolScope) -> ToolAvailability {
        let only_reads = self.effect.is_some_and(ToolEffect::only_reads);
        scope.availability(Some(&self.server), &self.name, only_reads)
    }
}

impl ToolEffect {
    /// In MCP a missing `openWorldHint` or `destructiveHint` means true. A tool that doesn't even
    /// say whether it writes has declared nothing, and is rated as an unknown tool.
    fn declared_by(hints: &Value) -> Option<Self> {
        match (hints["readOnlyHint"].as_bool(), hints["destructiveHint"].as_bool()) {
            (Some(true), _) if hints["openWorldHint"] == false => Some(Self::Reads),
            (Some(true), _) => Some(Self::ReadsAnywhere),
            (_, Some(true)) | (Some(false), None) => Some(Self::Destroys),
            (_, Some(false)) | (None, None) => None,
        }
    }

    pub fn only_reads(self) -> bool {
        self != Self::Destroys
    }
}

#[cfg(test)]
mod tests {
    use super::ToolEffect::{Destroys, Reads, ReadsAnywhere};
    use super::*;

    #[test]
    fn missing_hints_have_the_protocols_defaults() {
        for (hints, effect, repeatable) in [
            (json!({ "readOnlyHint": true, "openWorldHint": false }), Some(Reads), true),
            (json!({ "readOnlyHint": true }), Some(ReadsAnywhere), true),
            (json!({ "readOnlyHint": false }), Some(Destroys), false),
            (json!({ "destructiveHint": true, "idempotentHint": true }), Some(Destroys), true),
            (json!({ "readOnlyHint": false, "destructiveHint": false }), None, false),
            (json!({ "readOnlyHint": "true", "title": "Look" }), None, false),
            (json!("odd"), None, false),
        ] {
            let definition = json!({ "name": "look", "annotations": hints });
            let tool = ServerTool::read("db", false, definition).unwrap();
            assert_eq!((tool.effect, tool.repeatable), (effect, repeatable), "{hints}");
            assert_eq!(tool.definition["inputSchema"], json!({ "type": "object" }));
        }
        assert_eq!(ServerTool::read("db", false, json!(["look"])), None);
    }
}
