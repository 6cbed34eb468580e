//! What the host can ask about agents outside a chat. Each method calls the type that does the work.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, Mutex};

use sightline_exec::{Environment, Spawner};
use sightline_mcp::auth::Authenticator;
use sightline_mcp::{Affinity, Gateway, ToolScope};
use sightline_model::{ListedSession, Result, ThreadId};
use sightline_processes::Processes;
use sightline_support::locked;

use crate::built_in::models::{LocalModels, ModelDraft, ModelSetup, Models};
use crate::built_in::state::BuiltInState;
use crate::catalogue::definition::AgentDefinition;
use crate::config::AgentConfig;
use crate::gateway::inventory::{ChatTools, ServerStatus, ToolInventory};
use crate::launch::errands;
use crate::launch::locator::{self, Survey};
use crate::launch::starter::AgentStarter;

pub struct Launcher {
    spawner: Arc<Spawner>,
    authenticator: Arc<Authenticator>,
    gateway: Arc<Gateway>,
    processes: Arc<Processes>,
    starter: AgentStarter,
    models: ModelSetup,
    tools: ToolInventory,
    opened_sessions: Mutex<BTreeSet<String>>,
}

impl Launcher {
    pub fn new(config: AgentConfig, spawner: Arc<Spawner>) -> Self {
        let built_in = Arc::<BuiltInState>::default();
        let processes = Arc::new(Processes::new(spawner.clone()));
        let authenticator = Arc::new(Authenticator::new(config.keychain.clone()));
        let gateway =
            Arc::new(Gateway::new(config.data.clone(), spawner.clone(), authenticator.clone()));
        Self {
            models: ModelSetup::new(config.clone(), spawner.clone(), built_in.clone()),
            tools: ToolInventory::new(gateway.clone()),
            starter: AgentStarter::new(
                config,
                spawner.clone(),
                built_in,
                gateway.clone(),
                processes.clone(),
            ),
            authenticator,
            gateway,
            processes,
            spawner,
            opened_sessions: Mutex::default(),
        }
    }

    pub fn spawner(&self) -> &Arc<Spawner> {
        &self.spawner
    }

    pub fn authenticator(&self) -> &Arc<Authenticator> {
        &self.authenticator
    }

    pub fn gateway(&self) -> &Arc<Gateway> {
        &self.gateway
    }

    pub fn processes(&self) -> &Arc<Processes> {
        &self.processes
    }

    pub fn config(&self) -> &AgentConfig {
        self.starter.config()
    }

    pub(crate) fn starter(&self) -> &AgentStarter {
        &self.starter
    }

    /// The environment that any of the user's programs starts with.
    pub async fn environment(&self) -> Environment {
        self.spawner.environment().await
    }

    /// Drops the cached environment, for when the user may have installed something.
    pub async fn forget_environment(&self) {
        self.spawner.forget_environment().await;
    }

    /// Looks for every agent.
    pub async fn survey(&self) -> Survey {
        locator::survey(&self.spawner, &self.config().data).await
    }

    /// Returns the agent `id`, or the default one, and the environment that it would start with,
    /// whether or not it is installed.
    pub async fn describe(&self, id: Option<&str>) -> Result<(AgentDefinition, Environment)> {
        let located = locator::locate(&self.spawner, &self.config().data, id).await?;
        Ok((located.agent, located.environment))
    }

    /// Proves the sandbox ahead of the default agent's first start, which then needn't wait for that.
    pub async fn prove_sandbox(&self, default_agent: &str) {
        if let Ok((agent, environment)) = self.describe(Some(default_agent)).await {
            let settings = self.config().load_settings().await.sandbox;
            self.starter.confiner().prove_for(&agent, &settings, &environment).await;
        }
    }

    /// The ids of the sessions that chats have opened since the host started. A session that got no
    /// message belongs to no thread, and must still not be taken for one that was begun elsewhere.
    pub fn opened_sessions(&self) -> BTreeSet<String> {
        locked(&self.opened_sessions).clone()
    }

    pub(crate) fn record_session(&self, id: &str) {
        locked(&self.opened_sessions).insert(id.to_owned());
    }

    /// Lists an agent's sessions in `folder`. The agent starts there, so the folder must be trusted.
    pub async fn list_sessions(&self, agent: &str, folder: &Path) -> Result<Vec<ListedSession>> {
        errands::list_sessions(&self.starter, agent, folder).await
    }

    /// Whether the agent offers `session/delete`.
    pub async fn can_delete_sessions(&self, agent: &str) -> Result<bool> {
        self.delete_sessions(agent, &[]).await
    }

    /// Deletes sessions, and returns whether the agent offers that. Every session is tried, and the
    /// first refusal is the error.
    pub async fn delete_sessions(&self, agent: &str, sessions: &[String]) -> Result<bool> {
        errands::delete_sessions(&self.starter, agent, sessions).await
    }

    pub async fn models(&self) -> Models {
        self.models.list().await
    }

    pub async fn check_model(&self, id: &str) -> Result<()> {
        self.models.check(id).await
    }

    pub async fn local_models(&self) -> Vec<LocalModels> {
        self.models.find_local().await
    }

    pub async fn offered_models(&self, draft: &ModelDraft) -> Result<Vec<String>> {
        self.models.offered_by_provider(draft).await
    }

    pub async fn add_model(&self, draft: &ModelDraft) -> Result<String> {
        self.models.add(draft).await
    }

    pub async fn set_model_key(&self, id: &str, key: &str) -> Result<()> {
        self.models.set_key(id, key).await
    }

    pub async fn remove_model(&self, id: &str) -> Result<()> {
        self.models.remove(id).await
    }

    pub async fn change_models<T: Send + 'static>(
        &self,
        change: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.models.change(change).await
    }

    pub async fn server_statuses(&self) -> Result<Vec<ServerStatus>> {
        self.tools.check_servers().await
    }

    pub async fn chat_tools(
        &self,
        thread: &ThreadId,
        agent: Option<&str>,
        affinity: Option<Affinity>,
        read_only: bool,
    ) -> Result<ChatTools> {
        let is_built_in = self.describe(agent).await.is_ok_and(|(agent, _)| agent.is_built_in());
        // An outside agent's Plan mode takes no tool away, and forces a card instead.
        let scope = ToolScope { affinity, read_only: read_only && is_built_in };
        Ok(self.tools.for_chat(thread, scope, is_built_in).await)
    }
}
