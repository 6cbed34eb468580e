//! The state of the MCP servers, and which tools a chat has.

use std::sync::Arc;

use futures::future::join_all;
use serde::Serialize;
use sightline_agent::{Affinity, Host, Offered, ServerState, Tool, own_tools, visit_server};
use sightline_model::Result;
use sightline_support::locked;
use ts_rs::TS;

use crate::built_in::host::AppHost;
use crate::launcher::Launcher;

#[derive(Debug, Clone, Serialize, TS)]
pub struct ServerStatus {
    pub name: String,
    pub tools: Vec<String>,
    /// Why it doesn't run.
    pub problem: Option<String>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct ChatTools {
    pub tools: Vec<ChatTool>,
    pub servers: Vec<ServerStatus>,
    /// The type whose entry under `[affinity]` holds.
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
    pub reason: Offered,
}

impl Launcher {
    pub async fn server_statuses(&self) -> Result<Vec<ServerStatus>> {
        Ok(self.server_states(true).await?.iter().map(status).collect())
    }

    pub async fn chat_tools(
        &self,
        affinity: Option<Affinity>,
        read_only: bool,
    ) -> Result<ChatTools> {
        let states = self.server_states(false).await?;
        let remote = states.iter().flat_map(|(_, state)| state.iter().flatten());
        let all: Vec<_> = own_tools().iter().chain(remote).collect();
        let shown = |tool: &&Tool| {
            let reason = Offered::of(tool, affinity.as_ref(), read_only);
            let description =
                tool.description.lines().next().unwrap_or_default().chars().take(300).collect();
            ChatTool { name: tool.full_name(), description, active: reason.is_active(), reason }
        };
        let named = affinity.iter().flat_map(|it| &it.tools);
        Ok(ChatTools {
            tools: all.iter().map(shown).collect(),
            servers: states.iter().map(status).collect(),
            unknown: named
                .filter(|name| !all.iter().any(|it| it.is_named(name)))
                .cloned()
                .collect(),
            object_type: affinity.map(|it| it.object_type),
        })
    }

    /// One that no chat has started, or with `afresh` each, is started for a moment in no project.
    async fn server_states(&self, afresh: bool) -> Result<Vec<(String, ServerState)>> {
        let (servers, folder) = (self.settings().await.servers, self.neutral_folder().await?);
        let (config, environment) = (self.config().clone(), self.environment().await);
        let host = Arc::new(AppHost { config, environment, shared: self.built_in.clone() });
        let states = servers.into_iter().map(|(name, server)| {
            let known = locked(&self.built_in.servers)
                .get(&name)
                .filter(|it| it.is_ok() && !afresh)
                .cloned();
            let (host, folder) = (host.clone(), &folder);
            async move {
                let state = match known {
                    Some(state) => state,
                    None => visit_server(host.clone(), &name, &server, folder).await,
                };
                host.note_server(&name, &state);
                (name, state)
            }
        });
        Ok(join_all(states).await)
    }
}

fn status((name, state): &(String, ServerState)) -> ServerStatus {
    ServerStatus {
        name: name.clone(),
        tools: state.iter().flatten().map(|tool| tool.name.clone()).collect(),
        problem: state.as_ref().err().cloned(),
    }
}
