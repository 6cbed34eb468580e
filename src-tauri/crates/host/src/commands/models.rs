//! Commands on the built-in agent's models and tools.

use sightline_acp::{ChatTools, LocalModels, ModelDraft, Models, ServerStatus};
use sightline_model::{Result, ThreadId};

use crate::app::Core;

impl Core {
    pub async fn models(&self) -> Result<Models> {
        Ok(self.launcher.models().await)
    }

    pub async fn check_model(&self, model: String) -> Result<()> {
        self.launcher.check_model(&model).await
    }

    /// Asks the usual ports of this machine.
    pub async fn local_models(&self) -> Result<Vec<LocalModels>> {
        Ok(self.launcher.local_models().await)
    }

    pub async fn offered_models(&self, draft: ModelDraft) -> Result<Vec<String>> {
        self.launcher.offered_models(&draft).await
    }

    /// Gives its id.
    pub async fn add_model(&self, draft: ModelDraft) -> Result<String> {
        self.launcher.add_model(&draft).await
    }

    pub async fn set_model_key(&self, model: String, key: String) -> Result<()> {
        self.launcher.set_model_key(&model, &key).await
    }

    pub async fn remove_model(&self, model: String) -> Result<()> {
        self.launcher.remove_model(&model).await
    }

    /// Starts each for a moment.
    pub async fn check_servers(&self) -> Result<Vec<ServerStatus>> {
        self.launcher.server_statuses().await
    }

    /// Those that the built-in agent has in this chat.
    pub async fn chat_tools(&self, thread: ThreadId) -> Result<ChatTools> {
        let (affinity, read_only) = self.threads.focus(&thread).await?;
        self.launcher.chat_tools(affinity, read_only).await
    }
}
