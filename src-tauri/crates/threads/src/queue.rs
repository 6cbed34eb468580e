//! Messages that wait for the running turn. They go out in order, each once.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sightline_model::{Error, Message, Place, Queued, Result, check_text, is_slash_command};
use ts_rs::TS;

use crate::task::Thread;
use crate::turn::Origin;

const MAX_QUEUED: usize = 10;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct QueueState {
    pub messages: Vec<Queued>,
    pub paused: bool,
    /// The unsaved texts of the messages that the user is editing, by their ids. The queue waits
    /// when it gets to one of those.
    pub edits: BTreeMap<String, String>,
}

#[derive(Debug, Clone, Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum QueueEdit {
    BeginEditing,
    /// Keeps what has been typed so far. The message itself doesn't change.
    Type {
        text: String,
    },
    /// Gives the message this text, and ends the edit.
    Save {
        text: String,
    },
    CancelEditing,
    Remove,
    Move {
        to: usize,
    },
    /// Stops the turn first.
    SendNow,
}

/// Why the queue isn't moving. It isn't stored: a queue that is loaded starts paused.
#[derive(Default)]
pub(crate) struct Hold {
    pub paused: bool,
}

impl Thread {
    pub(crate) fn queue_state(&self) -> QueueState {
        QueueState {
            messages: self.record.queue.clone(),
            paused: self.hold.paused,
            edits: self.record.drafts.queued.clone(),
        }
    }

    /// A paused queue is passed: what the user types after a stop or a failure answers that.
    pub(crate) fn must_queue(&self) -> bool {
        self.turn.is_some() || !(self.record.queue.is_empty() || self.hold.paused)
    }

    pub(crate) fn pause_queue(&mut self) {
        self.hold.paused = !self.record.queue.is_empty();
    }

    pub(crate) async fn enqueue(&mut self, message: Message) -> Result<()> {
        if self.record.queue.len() >= MAX_QUEUED {
            return Err(Error::QueueFull { limit: MAX_QUEUED });
        }
        self.record.queue.push(Queued { id: uuid::Uuid::new_v4().to_string(), message });
        self.save().await
    }

    pub(crate) fn place_in_queue(&self, id: &str) -> Result<usize> {
        self.record.queue.iter().position(|it| it.id == id).ok_or(Error::QueuedGone)
    }

    pub(crate) fn edit_queued(&mut self, id: String, edit: QueueEdit) -> Result<()> {
        let index = self.place_in_queue(&id)?;
        let queue = &mut self.record.queue;
        let edits = &mut self.record.drafts.queued;
        match edit {
            QueueEdit::BeginEditing => {
                edits.entry(id).or_insert_with(|| queue[index].message.text.clone());
            }
            QueueEdit::Type { text } => {
                if let Some(typed) = edits.get_mut(&id) {
                    *typed = text;
                }
            }
            QueueEdit::Save { text } => {
                reword(&mut queue[index].message, text)?;
                edits.remove(&id);
            }
            QueueEdit::CancelEditing => {
                edits.remove(&id);
            }
            QueueEdit::Remove => {
                edits.remove(&id);
                let attachments = queue.remove(index).message.attachments;
                self.discarded.extend(attachments.into_iter().map(|it| it.id));
                self.hold.paused &= !queue.is_empty();
            }
            QueueEdit::Move { to } => {
                let moved = queue.remove(index);
                queue.insert(to.min(queue.len()), moved);
            }
            QueueEdit::SendNow => {
                let urgent = queue.remove(index);
                self.send_next(urgent);
            }
        }
        Ok(())
    }

    /// Stops the turn for it.
    pub(crate) fn send_next(&mut self, urgent: Queued) {
        self.stop();
        self.record.queue.insert(0, urgent);
        self.hold.paused = false;
    }

    /// Sends the first message, if its time has come.
    pub(crate) async fn drain(&mut self) -> Result<()> {
        let Some(first) = self.record.queue.first() else { return Ok(()) };
        if self.turn.is_some()
            || self.record.place != Place::Chat
            || self.hold.paused
            || self.record.drafts.queued.contains_key(&first.id)
        {
            return Ok(());
        }
        let before = self.record.clone();
        let Queued { id, message } = self.record.queue.remove(0);
        self.begin(message, Origin::Queue(id)).await.inspect_err(|_| {
            self.record = before;
            self.pause_queue();
        })
    }
}

fn reword(message: &mut Message, text: String) -> Result<()> {
    check_text(&text)?;
    let carries = !(message.chips.as_slice().is_empty() && message.attachments.is_empty());
    if carries && is_slash_command(&text) {
        return Err(Error::CommandGoesAlone);
    }
    message.text = text;
    Ok(())
}
