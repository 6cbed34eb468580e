//! Commands on one chat. Its thread's task carries them out.

use crate::context::Pair;
use crate::threads::{Action, Page, QueueEdit, ThreadId, ThreadView};
use crate::{Core, Result, store};

const RECALLED_MESSAGES: u32 = 100;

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

    /// What the user sent in this chat, the latest first.
    pub async fn earlier_messages(&self, thread: ThreadId) -> Result<Vec<String>> {
        self.store.run(move |db| store::entries::messages(db, &thread, RECALLED_MESSAGES)).await
    }

    /// Starts the agent, so that it is ready for a message and has said what it offers.
    pub async fn wake(&self, thread: ThreadId) -> Result<()> {
        self.threads.act(&thread, Action::Wake).await
    }

    pub async fn choose_agent(&self, thread: ThreadId, agent: String) -> Result<()> {
        self.threads.act(&thread, Action::ChooseAgent(agent)).await
    }

    pub async fn choose_mode(&self, thread: ThreadId, mode: String) -> Result<()> {
        self.threads.act(&thread, Action::ChooseMode(mode)).await
    }

    /// Returns once the message is stored, in the transcript or the queue. The rest comes as events.
    /// `view` is `None` for a message with no screen behind it.
    pub async fn send(
        &self,
        thread: ThreadId,
        text: String,
        view: Option<Vec<Pair>>,
    ) -> Result<()> {
        self.threads.act(&thread, Action::Send { text, view }).await
    }

    pub async fn edit_queued(&self, thread: ThreadId, id: String, edit: QueueEdit) -> Result<()> {
        self.threads.act(&thread, Action::EditQueued(id, edit)).await
    }

    pub async fn resume_queue(&self, thread: ThreadId) -> Result<()> {
        self.threads.act(&thread, Action::ResumeQueue).await
    }

    pub async fn retry(&self, thread: ThreadId) -> Result<()> {
        self.threads.act(&thread, Action::Retry).await
    }

    /// After an interruption.
    pub async fn carry_on(&self, thread: ThreadId) -> Result<()> {
        self.threads.act(&thread, Action::CarryOn).await
    }

    pub async fn stop(&self, thread: ThreadId) -> Result<()> {
        self.threads.act(&thread, Action::Stop).await
    }

    /// Answers the approval for the tool call at `position`.
    pub async fn answer(&self, thread: ThreadId, position: u32, allow: bool) -> Result<()> {
        self.threads.act(&thread, Action::Answer { position, allow }).await
    }
}
