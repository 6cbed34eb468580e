//! What the user can do to a thread.

use super::record::checked_title;
use super::task::Thread;
use super::{AgentChoice, Place, QueueEdit};
use crate::agents::Order;
use crate::context::{AttachmentId, Chip, Pair, Upload};
use crate::files::ProjectPath;
use crate::{Error, Result};

pub enum Action {
    Rename(String),
    /// It is in front of the user.
    Seen,
    PastePath(ProjectPath),
    ContinueInChat,

    // Only in a chat.
    SetDraft(String),
    AddChip(Chip),
    RemoveChip(ProjectPath),
    Pin(ProjectPath, bool),
    ChooseAgent(String),
    ChooseMode(String),
    Attach(Upload),
    Detach(AttachmentId),
    /// Starts the agent ahead of a message.
    Wake,
    Send {
        text: String,
        view: Option<Vec<Pair>>,
    },
    EditQueued(String, QueueEdit),
    ResumeQueue,
    Retry,
    CarryOn,
    Stop,
    Answer {
        position: u32,
        allow: bool,
    },
    ContinueInTerminal,
}

impl Thread {
    pub(super) async fn act(&mut self, action: Action) -> Result<()> {
        let is_chat = self.record.place == Place::Chat && self.record.parent.is_none();
        match action {
            Action::Rename(title) => self.record.title = Some(checked_title(&title)?),
            Action::Seen => self.record.unread = false,
            Action::PastePath(path) => self.paste_path(path).await?,
            Action::ContinueInChat => self.continue_in_chat().await?,

            _ if !is_chat => return Err(Error::ThreadNotChat),
            Action::SetDraft(text) => self.record.draft = text,
            Action::AddChip(chip) => self.record.chips.add(chip),
            Action::RemoveChip(path) => self.record.chips.remove(&path),
            Action::Pin(path, pinned) => self.record.chips.pin(&path, pinned),
            Action::ChooseAgent(id) => self.choose_agent(id).await?,
            Action::ChooseMode(mode) => self.choose_mode(mode),
            Action::Attach(upload) => self.attach(upload).await?,
            Action::Detach(id) => self.detach(&id),
            Action::Wake => self.wake().await,
            Action::Send { text, view } => self.send(text, view).await?,
            Action::EditQueued(id, edit) => self.edit_queued(id, edit)?,
            Action::ResumeQueue => self.hold.paused = false,
            Action::Retry => self.retry().await?,
            Action::CarryOn => self.carry_on().await?,
            Action::Stop => self.stop(),
            Action::Answer { position, allow } => self.answer(position, allow)?,
            Action::ContinueInTerminal => self.continue_in_terminal().await?,
        }
        self.commit().await
    }

    async fn choose_agent(&mut self, id: String) -> Result<()> {
        if self.turn.is_some() || self.record.session.is_some() {
            return Err(Error::ThreadBegun);
        }
        (self.link, self.trouble, self.record.away_since) = (None, None, None);
        self.record.agent = AgentChoice { id: Some(id), ..AgentChoice::default() };
        self.offer(Vec::new());
        if !self.record.attachments.is_empty() {
            self.wake().await;
        }
        Ok(())
    }

    fn choose_mode(&mut self, mode: String) {
        if let Some(link) = &mut self.link {
            link.connection.order(Order::SetMode(mode.clone()));
            link.own_mode = None;
        }
        self.record.agent.chosen_mode = Some(mode);
    }
}
