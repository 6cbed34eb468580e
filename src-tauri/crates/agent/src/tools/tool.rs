//! Describes a tool. The descriptions and schemas of the built-in ones are in `built_in.json`.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// An MCP server's tools, or why it has none.
pub type ServerState = Result<Vec<Tool>, String>;

#[derive(Debug, Clone, PartialEq)]
pub struct Tool {
    pub name: String,
    pub description: String,
    /// The effect that the tool declares.
    pub effect: Option<ToolEffect>,
    /// Whether running the tool twice does no more than running it once.
    pub(crate) repeatable: bool,
    pub(crate) schema: Value,
    pub(crate) source: ToolSource,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ToolEffect {
    Reads,
    /// The tool only reads, but can send its arguments anywhere.
    ReadsAnywhere,
    Destroys,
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

    /// Returns `SERVER/TOOL`, or just the name of a built-in tool.
    pub fn full_name(&self) -> String {
        self.server().map_or(self.name.clone(), |server| format!("{server}/{}", self.name))
    }

    /// Whether a name that someone typed, as `TOOL` or `SERVER/TOOL`, means this tool.
    pub fn is_named(&self, name: &str) -> bool {
        let parts: Vec<_> = name.split('/').map(str::trim).collect();
        let name = parts.join("/").to_lowercase();
        name == self.name.to_lowercase() || name == self.full_name().to_lowercase()
    }

    pub(crate) fn only_reads(&self) -> bool {
        matches!(self.effect, Some(ToolEffect::Reads | ToolEffect::ReadsAnywhere))
    }
}
