//! Lists the state of the MCP servers, and the tools that a chat gets from Sightline.

use std::sync::Arc;

use serde::Serialize;
use sightline_agent::{Tool, built_in_tools};
use sightline_mcp::{Gateway, ServerState, ToolAvailability, ToolScope};
use sightline_model::{Error, Result, ThreadId};
use ts_rs::TS;

const MAX_DESCRIPTION_CHARACTERS: usize = 300;

#[derive(Debug, Clone, Serialize, TS)]
pub struct ServerStatus {
    pub name: String,
    pub tools: Vec<String>,
    /// The reason why the server doesn't run.
    pub error: Option<String>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct ChatTools {
    pub tools: Vec<ChatTool>,
    pub servers: Vec<ServerStatus>,
    /// The type of object whose entry under `[affinity]` applies to the chat.
    pub object_type: Option<String>,
    /// The names in that entry which no tool has.
    pub unknown: Vec<String>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct ChatTool {
    pub name: String,
    /// The server's own words, or `None` for a tool of Sightline's, which the catalogue describes.
    pub description: Option<String>,
    pub active: bool,
    #[ts(type = r#""always" | "with-all" | "listed" | "not-listed" | "not-read-only""#)]
    pub reason: ToolAvailability,
}

pub(crate) struct ToolInventory {
    gateway: Arc<Gateway>,
}

impl ToolInventory {
    pub fn new(gateway: Arc<Gateway>) -> Self {
        Self { gateway }
    }

    /// Starts every MCP server for a moment, and says what it offers.
    pub async fn check_servers(&self) -> Result<Vec<ServerStatus>> {
        Ok(self.gateway.server_states(false).await.iter().map(server_status).collect())
    }

    /// Lists every tool, and says whether a chat with this scope has it. The built-in agent's own
    /// tools are listed only for that agent, but their names are never unknown.
    pub async fn for_chat(
        &self,
        thread: &ThreadId,
        scope: ToolScope,
        is_built_in: bool,
    ) -> ChatTools {
        let states = self.gateway.server_states(true).await;
        let server_tools = states.iter().flat_map(|(_, state)| state.iter().flatten()).cloned();
        let server_tools =
            self.gateway.own_tools(thread).into_iter().chain(server_tools).map(Tool::from);
        let tools: Vec<_> = built_in_tools().iter().cloned().chain(server_tools).collect();
        let shown = &tools[if is_built_in { 0 } else { built_in_tools().len() }..];
        let listed_names = scope.affinity.iter().flat_map(|affinity| &affinity.tools);
        // A server that doesn't run hasn't said which tools it has.
        let is_list_complete = states.iter().all(|(_, state)| state.is_ok());
        let unknown = listed_names
            .filter(|name| is_list_complete && !tools.iter().any(|tool| tool.is_named(name)));
        ChatTools {
            tools: shown.iter().map(|tool| chat_tool(tool, &scope)).collect(),
            servers: states.iter().map(server_status).collect(),
            unknown: unknown.cloned().collect(),
            object_type: scope.affinity.map(|affinity| affinity.object_type),
        }
    }
}

fn chat_tool(tool: &Tool, scope: &ToolScope) -> ChatTool {
    let reason = tool.availability(scope);
    let first_line = tool.description.lines().next().unwrap_or_default();
    let description = (!tool.is_sightlines())
        .then(|| first_line.chars().take(MAX_DESCRIPTION_CHARACTERS).collect());
    ChatTool { name: tool.full_name(), description, active: reason.is_active(), reason }
}

fn server_status((name, state): &(String, ServerState)) -> ServerStatus {
    ServerStatus {
        name: name.clone(),
        tools: state.iter().flatten().map(|tool| tool.name.clone()).collect(),
        error: state.as_ref().err().map(|error| match error {
            Error::ServerFailed { cause, .. } => cause.to_string(),
            refusal => refusal.to_string(),
        }),
    }
}
