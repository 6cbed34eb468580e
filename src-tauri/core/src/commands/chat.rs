//! Commands on one chat. Its thread's task carries them out.

use super::workspace::chat_of;
use crate::context::Chip;
use crate::files::{EntryKind, ProjectPath};
use crate::projects::ProjectId;
use crate::threads::{Action, Page, ThreadId, ThreadView};
use crate::{Core, Result};

impl Core {
    pub async fn view_thread(&self, thread: ThreadId) -> Result<ThreadView> {
        self.threads.view(&thread).await
    }

    pub async fn earlier_entries(&self, thread: ThreadId, before: u32) -> Result<Page> {
        self.threads.page_before(&thread, before).await
    }

    pub async fn set_draft(&self, thread: ThreadId, text: String) -> Result<()> {
        self.threads.act(&thread, Action::SetDraft(text)).await
    }

    /// Reads nothing from disk: the agent inspects the path itself.
    pub async fn add_to_context(
        &self,
        project: ProjectId,
        path: ProjectPath,
        kind: EntryKind,
    ) -> Result<()> {
        let chip = Chip::new(path, kind)?;
        let thread = self.rearrange(move |db| chat_of(db, project)).await?;
        self.threads.act(&thread, Action::Attach(chip)).await
    }

    pub async fn remove_chip(&self, thread: ThreadId, path: ProjectPath) -> Result<()> {
        self.threads.act(&thread, Action::Detach(path)).await
    }

    pub async fn pin_chip(&self, thread: ThreadId, path: ProjectPath, pinned: bool) -> Result<()> {
        self.threads.act(&thread, Action::Pin(path, pinned)).await
    }

    pub async fn choose_agent(&self, thread: ThreadId, agent: String) -> Result<()> {
        self.threads.act(&thread, Action::ChooseAgent(agent)).await
    }

    pub async fn choose_mode(&self, thread: ThreadId, mode: String) -> Result<()> {
        self.threads.act(&thread, Action::ChooseMode(mode)).await
    }

    /// Returns once the message is stored. How the turn goes comes as events.
    pub async fn send(&self, thread: ThreadId, text: String) -> Result<()> {
        self.threads.act(&thread, Action::Send(text)).await
    }

    pub async fn retry(&self, thread: ThreadId) -> Result<()> {
        self.threads.act(&thread, Action::Retry).await
    }

    pub async fn stop(&self, thread: ThreadId) -> Result<()> {
        self.threads.act(&thread, Action::Stop).await
    }

    /// Answers the approval for the tool call at `position`.
    pub async fn answer(&self, thread: ThreadId, position: u32, allow: bool) -> Result<()> {
        self.threads.act(&thread, Action::Answer { position, allow }).await
    }
}
