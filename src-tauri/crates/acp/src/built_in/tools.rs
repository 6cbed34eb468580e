//! Lists the state of the MCP servers, and the tools that a chat with the built-in agent has.

use std::sync::Arc;

use futures::future::join_all;
use serde::Serialize;
use sightline_agent::{
    Affinity, ServerState, Tool, ToolAvailability, built_in_tools, probe_server,
};
use sightline_exec::Spawner;
use sightline_model::Result;
use ts_rs::TS;

use crate::built_in::services::BuiltInServices;
use crate::built_in::state::BuiltInState;
use crate::config::AgentConfig;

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
    pub description: String,
    pub active: bool,
    #[ts(type = r#""always" | "with-all" | "listed" | "not-listed" | "not-read-only""#)]
    pub reason: ToolAvailability,
}

pub(crate) struct ToolInventory {
    config: AgentConfig,
    spawner: Arc<Spawner>,
    state: Arc<BuiltInState>,
}

impl ToolInventory {
    pub fn new(config: AgentConfig, spawner: Arc<Spawner>, state: Arc<BuiltInState>) -> Self {
        Self { config, spawner, state }
    }

    /// Starts every MCP server for a moment, and says what it offers.
    pub async fn check_servers(&self) -> Result<Vec<ServerStatus>> {
        Ok(self.server_states(false).await?.iter().map(server_status).collect())
    }

    /// Lists every tool, and says whether a chat with this affinity and mode has it.
    pub async fn for_chat(&self, affinity: Option<Affinity>, read_only: bool) -> Result<ChatTools> {
        let states = self.server_states(true).await?;
        let server_tools = states.iter().flat_map(|(_, state)| state.iter().flatten());
        let tools: Vec<_> = built_in_tools().iter().chain(server_tools).collect();
        let listed_names = affinity.iter().flat_map(|affinity| &affinity.tools);
        let unknown = listed_names.filter(|name| !tools.iter().any(|tool| tool.is_named(name)));
        Ok(ChatTools {
            tools: tools.iter().map(|tool| chat_tool(tool, affinity.as_ref(), read_only)).collect(),
            servers: states.iter().map(server_status).collect(),
            unknown: unknown.cloned().collect(),
            object_type: affinity.map(|affinity| affinity.object_type),
        })
    }

    /// Returns each server's name and state. A server is started for a moment, outside any project,
    /// unless `use_cache` is set and the server is known to work.
    async fn server_states(&self, use_cache: bool) -> Result<Vec<(String, ServerState)>> {
        let servers = self.config.load_settings().await.servers;
        let folder = self.config.empty_folder().await?;
        let environment = self.spawner.environment().await;
        let services = Arc::new(BuiltInServices::new(
            self.config.clone(),
            self.spawner.clone(),
            environment,
            self.state.clone(),
        ));
        let states = servers.into_iter().map(|(name, server)| {
            let cached = self.state.server(&name).filter(|state| use_cache && state.is_ok());
            let services = services.clone();
            let folder = &folder;
            async move {
                let state = match cached {
                    Some(state) => state,
                    None => probe_server(services, &name, &server, folder).await,
                };
                self.state.set_server(&name, state.clone());
                (name, state)
            }
        });
        Ok(join_all(states).await)
    }
}

fn chat_tool(tool: &Tool, affinity: Option<&Affinity>, read_only: bool) -> ChatTool {
    let reason = ToolAvailability::for_tool(tool, affinity, read_only);
    let first_line = tool.description.lines().next().unwrap_or_default();
    let description = first_line.chars().take(MAX_DESCRIPTION_CHARACTERS).collect();
    ChatTool { name: tool.full_name(), description, active: reason.is_active(), reason }
}

fn server_status((name, state): &(String, ServerState)) -> ServerStatus {
    ServerStatus {
        name: name.clone(),
        tools: state.iter().flatten().map(|tool| tool.name.clone()).collect(),
        error: state.as_ref().err().cloned(),
    }
}
