//! Messages that wait for the running turn. They go out in order, each once.

use std::collections::BTreeMap;

use sightline_model::{
    Attachment, Error, Message, QueuedMessage, Result, ThreadRecord, check_message_text,
    is_slash_command,
};

use crate::action::QueueEdit;
use crate::view::types::QueueState;

const MAX_QUEUED: usize = 10;

#[derive(Default)]
pub(crate) struct Queue {
    messages: Vec<QueuedMessage>,
    /// The unsaved texts of the messages that the user is editing, by their ids.
    edits: BTreeMap<String, String>,
    /// This flag isn't stored: a queue that is loaded starts paused.
    paused: bool,
}

/// What is left to do outside the queue after an edit.
pub(crate) enum EditEffect {
    None,
    /// The message with these attachments will never be sent.
    Discard(Vec<Attachment>),
    /// This message has left the queue, and the running turn is to be stopped for it.
    SendNow(QueuedMessage),
}

pub(crate) fn with_new_id(message: Message) -> QueuedMessage {
    QueuedMessage { id: uuid::Uuid::new_v4().to_string(), message }
}

impl Queue {
    pub fn from_record(record: &ThreadRecord) -> Self {
        Self {
            messages: record.queue.clone(),
            edits: record.drafts.queued.clone(),
            paused: !record.queue.is_empty(),
        }
    }

    pub fn messages(&self) -> &[QueuedMessage] {
        &self.messages
    }

    pub fn edits(&self) -> &BTreeMap<String, String> {
        &self.edits
    }

    pub fn state(&self) -> QueueState {
        QueueState {
            messages: self.messages.clone(),
            paused: self.paused,
            edits: self.edits.clone(),
        }
    }

    /// Whether a new message has to wait behind the queued ones. It passes a paused queue, because
    /// what the user types after a stop or a failure is their answer to that.
    pub fn holds_up_new_messages(&self) -> bool {
        !self.messages.is_empty() && !self.paused
    }

    /// An empty queue is never paused.
    pub fn pause(&mut self) {
        self.paused = !self.messages.is_empty();
    }

    pub fn resume(&mut self) {
        self.paused = false;
    }

    pub fn push_back(&mut self, message: Message) -> Result<()> {
        if self.messages.len() >= MAX_QUEUED {
            return Err(Error::QueueFull { limit: MAX_QUEUED });
        }
        self.messages.push(with_new_id(message));
        Ok(())
    }

    /// Rolls `push_back` back.
    pub fn pop_back(&mut self) {
        self.messages.pop();
    }

    pub fn push_front(&mut self, queued: QueuedMessage) {
        self.messages.insert(0, queued);
    }

    /// Takes the first message, unless the queue is paused or the user is editing that message.
    pub fn pop_ready(&mut self) -> Option<QueuedMessage> {
        let first = self.messages.first()?;
        if self.paused || self.edits.contains_key(&first.id) {
            return None;
        }
        Some(self.messages.remove(0))
    }

    pub fn index_of(&self, id: &str) -> Result<usize> {
        self.messages.iter().position(|queued| queued.id == id).ok_or(Error::QueuedGone)
    }

    pub fn edit(&mut self, id: String, edit: QueueEdit) -> Result<EditEffect> {
        let index = self.index_of(&id)?;
        match edit {
            QueueEdit::BeginEditing => {
                self.edits.entry(id).or_insert_with(|| self.messages[index].message.text.clone());
            }
            QueueEdit::Type { text } => {
                if let Some(typed) = self.edits.get_mut(&id) {
                    *typed = text;
                }
            }
            QueueEdit::Save { text } => {
                set_text(&mut self.messages[index].message, text)?;
                self.edits.remove(&id);
            }
            QueueEdit::CancelEditing => {
                self.edits.remove(&id);
            }
            QueueEdit::Remove => {
                self.edits.remove(&id);
                let removed = self.messages.remove(index);
                self.paused &= !self.messages.is_empty();
                return Ok(EditEffect::Discard(removed.message.attachments));
            }
            QueueEdit::Move { to } => {
                let moved = self.messages.remove(index);
                self.messages.insert(to.min(self.messages.len()), moved);
            }
            QueueEdit::SendNow => return Ok(EditEffect::SendNow(self.messages.remove(index))),
        }
        Ok(EditEffect::None)
    }
}

fn set_text(message: &mut Message, text: String) -> Result<()> {
    check_message_text(&text)?;
    let has_context = !message.chips.as_slice().is_empty() || !message.attachments.is_empty();
    if has_context && is_slash_command(&text) {
        return Err(Error::CommandGoesAlone);
    }
    message.text = text;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn queue_of(texts: &[&str]) -> Queue {
        let mut queue = Queue::default();
        for text in texts {
            queue.push_back(Message { text: (*text).into(), ..Message::default() }).unwrap();
        }
        queue
    }

    fn next_text(queue: &mut Queue) -> Option<String> {
        queue.pop_ready().map(|queued| queued.message.text)
    }

    #[test]
    fn a_paused_queue_gives_nothing_and_lets_a_new_message_pass() {
        let mut queue = queue_of(&["a"]);
        assert!(queue.holds_up_new_messages());

        queue.pause();
        assert!(!queue.holds_up_new_messages());
        assert_eq!(next_text(&mut queue), None);

        queue.resume();
        assert_eq!(next_text(&mut queue).unwrap(), "a");
    }

    #[test]
    fn the_queue_waits_at_a_message_that_is_being_edited() {
        let mut queue = queue_of(&["a", "b"]);
        let second = queue.messages()[1].id.clone();
        queue.edit(second.clone(), QueueEdit::BeginEditing).unwrap();

        assert_eq!(next_text(&mut queue).unwrap(), "a");
        assert_eq!(next_text(&mut queue), None);

        queue.edit(second, QueueEdit::Save { text: "c".into() }).unwrap();
        assert_eq!(next_text(&mut queue).unwrap(), "c");
    }

    #[test]
    fn a_full_queue_refuses_a_message() {
        let mut queue = queue_of(&["a"; MAX_QUEUED]);

        assert_eq!(queue.push_back(Message::default()), Err(Error::QueueFull { limit: 10 }));
    }
}
