//! Commands on one chat. Its thread's task carries them out.

use sightline_acp::LogLine;
use sightline_model::{Answers, Page, Pair, Place, Record, Result, ThreadId};
use sightline_store as store;
use sightline_threads::{Action, QueueEdit, ThreadView};

use crate::app::Core;

const RECALLED_MESSAGES: u32 = 100;

impl Core {
    pub async fn view_thread(&self, thread: ThreadId) -> Result<ThreadView> {
        self.threads.view(&thread).await
    }

    pub async fn earlier_entries(&self, thread: ThreadId, before: u32) -> Result<Page> {
        self.threads.page_before(&thread, before).await
    }

    pub async fn set_draft(&self, thread: ThreadId, text: String) -> Result<()> {
        self.threads.act(&self.caller(), &thread, Action::SetDraft(text)).await
    }

    /// Opens the user's message at `position` for `resend`.
    pub async fn begin_rewording(&self, thread: ThreadId, position: u32) -> Result<()> {
        self.threads.act(&self.caller(), &thread, Action::BeginRewording(position)).await
    }

    /// Keeps the new words so far. Without them, the rewording is cancelled.
    pub async fn set_rewording(
        &self,
        thread: ThreadId,
        position: u32,
        text: Option<String>,
    ) -> Result<()> {
        self.threads.act(&self.caller(), &thread, Action::SetRewording(position, text)).await
    }

    /// What has been typed or picked on the waiting card at `position`.
    pub async fn card_draft(&self, thread: ThreadId, position: u32) -> Result<Answers> {
        let read = move |db: &_| Ok(store::threads::load(db, &thread)?.drafts.of_card(position));
        self.store.run(read).await
    }

    pub async fn set_card_draft(
        &self,
        thread: ThreadId,
        position: u32,
        fields: Answers,
    ) -> Result<()> {
        self.threads.act(&self.caller(), &thread, Action::SetCardDraft(position, fields)).await
    }

    /// What the user sent in this chat, the latest first.
    pub async fn earlier_messages(&self, thread: ThreadId) -> Result<Vec<String>> {
        self.store.run(move |db| store::entries::messages(db, &thread, RECALLED_MESSAGES)).await
    }

    /// Starts the agent, so that it is ready for a message and has said what it offers.
    pub async fn wake(&self, thread: ThreadId) -> Result<()> {
        self.threads.act(&self.caller(), &thread, Action::Wake).await
    }

    /// Withdraws the chat's complaint about a missing agent, model or folder, if that is there now.
    pub async fn recheck(&self, thread: ThreadId) -> Result<()> {
        self.threads.act(&self.caller(), &thread, Action::Recheck).await
    }

    pub async fn choose_agent(&self, thread: ThreadId, agent: String) -> Result<()> {
        self.threads.act(&self.caller(), &thread, Action::ChooseAgent(agent)).await
    }

    pub async fn choose_mode(&self, thread: ThreadId, mode: String) -> Result<()> {
        self.threads.act(&self.caller(), &thread, Action::ChooseMode(mode)).await
    }

    /// `choice` is the id of the model, the effort or the like.
    pub async fn choose(&self, thread: ThreadId, choice: String, value: String) -> Result<()> {
        self.threads.act(&self.caller(), &thread, Action::Choose { id: choice, value }).await
    }

    /// Opens a chat whose draft sums this one up.
    pub async fn continue_with(&self, thread: ThreadId, agent: String) -> Result<ThreadId> {
        let draft = self.threads.summary(&thread).await?;
        self.rearrange(move |db| {
            let record = store::threads::load(db, &thread)?;
            let next = store::threads::create(
                db,
                record.project.id,
                Place::Chat,
                Some(agent),
                record.title,
            )?;
            store::threads::save(
                db,
                &Record { draft, subject: record.subject, ..store::threads::load(db, &next)? },
            )?;
            store::threads::set_origin(db, &next, &thread)?;
            store::tabs::select(db, &next)?;
            Ok(next)
        })
        .await
    }

    /// The lines after the one with this number, as far as they are kept.
    pub async fn agent_log(&self, thread: ThreadId, after: u32) -> Result<Vec<LogLine>> {
        self.threads.log_after(&thread, after).await
    }

    /// Returns once the message is stored, in the transcript or the queue. The rest comes as events.
    /// `view` is `None` for a message with no screen behind it.
    pub async fn send(
        &self,
        thread: ThreadId,
        text: String,
        view: Option<Vec<Pair>>,
    ) -> Result<()> {
        self.threads.act(&self.caller(), &thread, Action::Send { text, view }).await
    }

    /// The user's message at `position` again, with new words. Its rewording must be open.
    pub async fn resend(
        &self,
        thread: ThreadId,
        position: u32,
        text: String,
        view: Option<Vec<Pair>>,
    ) -> Result<()> {
        self.threads.act(&self.caller(), &thread, Action::Resend { position, text, view }).await
    }

    pub async fn edit_queued(&self, thread: ThreadId, id: String, edit: QueueEdit) -> Result<()> {
        self.threads.act(&self.caller(), &thread, Action::EditQueued(id, edit)).await
    }

    pub async fn resume_queue(&self, thread: ThreadId) -> Result<()> {
        self.threads.act(&self.caller(), &thread, Action::ResumeQueue).await
    }

    pub async fn retry(&self, thread: ThreadId) -> Result<()> {
        self.threads.act(&self.caller(), &thread, Action::Retry).await
    }

    /// After an interruption.
    pub async fn carry_on(&self, thread: ThreadId) -> Result<()> {
        self.threads.act(&self.caller(), &thread, Action::CarryOn).await
    }

    pub async fn stop(&self, thread: ThreadId) -> Result<()> {
        self.threads.act(&self.caller(), &thread, Action::Stop).await
    }

    /// Without answers, the question is skipped.
    pub async fn answer_question(
        &self,
        thread: ThreadId,
        position: u32,
        answers: Option<Answers>,
    ) -> Result<()> {
        self.threads
            .act(&self.caller(), &thread, Action::AnswerQuestion { position, answers })
            .await
    }
}
