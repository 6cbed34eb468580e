//! Describes a tool. The descriptions and schemas of the built-in ones are in `built_in.json`.

use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::{Value, json};
use sightline_mask::mask;
use sightline_mcp::{ServerTool, ToolAvailability, ToolEffect, ToolScope, is_tool_named};

#[derive(Debug, Clone, PartialEq)]
pub struct Tool {
    pub name: String,
    pub description: String,
    /// The effect that the tool declares.
    pub effect: Option<ToolEffect>,
    /// Whether running the tool twice does no more than running it once.
    pub(crate) repeatable: bool,
    /// Whether the tool is one of those that Sightline itself serves over MCP.
    pub(crate) is_own: bool,
    pub(crate) schema: Value,
    pub(crate) source: ToolSource,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum ToolSource {
    BuiltIn(BuiltInTool),
    /// A tool of the MCP server with this name.
    Remote(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum BuiltInTool {
    ReadFile,
    ListFolder,
    FindFiles,
    SearchFiles,
    EditFile,
    WriteFile,
    RunCommand,
    Plan,
    Subagent,
    ShowCapabilities,
}

pub fn built_in_tools() -> &'static [Tool] {
    static TOOLS: LazyLock<Vec<Tool>> = LazyLock::new(|| {
        let listed: Vec<Value> =
            serde_json::from_str(include_str!("built_in.json")).expect("valid JSON");
        let tool = |entry: &Value| {
            let built_in = BuiltInTool::deserialize(&entry["name"]).expect("a built-in tool");
            // Starting a sub-agent counts as reading, because each of its calls is rated by itself.
            let reads = !matches!(
                built_in,
                BuiltInTool::EditFile | BuiltInTool::WriteFile | BuiltInTool::RunCommand
            );
            Tool {
                name: entry["name"].as_str().unwrap_or_default().to_owned(),
                description: entry["description"].as_str().unwrap_or_default().to_owned(),
                effect: reads.then_some(ToolEffect::Reads),
                repeatable: reads,
                is_own: false,
                schema: json!({
                    "type": "object",
                    "properties": entry["properties"],
                    "required": entry["required"],
                }),
                source: ToolSource::BuiltIn(built_in),
            }
        };
        listed.iter().map(tool).collect()
    });
    &TOOLS
}

impl Tool {
    pub fn server(&self) -> Option<&str> {
        match &self.source {
            ToolSource::BuiltIn(_) => None,
            ToolSource::Remote(server) => Some(server),
        }
    }

    /// Whether the tool is Sightline's, and not that of one of the user's servers.
    pub fn is_sightlines(&self) -> bool {
        self.is_own || self.server().is_none()
    }

    /// Returns `SERVER/TOOL`, or just the name of a built-in tool.
    pub fn full_name(&self) -> String {
        self.server().map_or(self.name.clone(), |server| format!("{server}/{}", self.name))
    }

    /// Whether a name that someone typed, as `TOOL` or `SERVER/TOOL`, means this tool.
    pub fn is_named(&self, name: &str) -> bool {
        is_tool_named(self.server(), &self.name, name)
    }

    pub fn availability(&self, scope: &ToolScope) -> ToolAvailability {
        if self.source == ToolSource::BuiltIn(BuiltInTool::ShowCapabilities) {
            return ToolAvailability::Always;
        }
        scope.availability(self.server(), &self.name, self.only_reads())
    }

    pub(crate) fn only_reads(&self) -> bool {
        self.effect.is_some_and(ToolEffect::only_reads)
    }
}

impl From<ServerTool> for Tool {
    fn from(mut tool: ServerTool) -> Self {
        let mut schema = tool.definition["inputSchema"].take();
        // OpenAI refuses a schema without `properties`.
        if schema["properties"].is_null() {
            schema["properties"] = json!({});
        }
        Self {
            name: tool.name,
            description: mask(&tool.description).into_owned(),
            effect: tool.effect,
            repeatable: tool.repeatable,
            is_own: tool.is_own,
            schema,
            source: ToolSource::Remote(tool.server),
        }
    }
}
