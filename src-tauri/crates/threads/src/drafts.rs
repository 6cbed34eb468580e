//! Unsent text outside the message box. It is stored as it is typed, and apart from everything that
//! goes to an agent. When its place disappears, it moves into the message box.

use sightline_model::{Answers, CardState, Entry, Error, FieldKind, Result, Sent};
use sightline_store as store;

use crate::task::Thread;
use crate::view::Change;

/// The field of an approval's card that says what the agent should do in place of its request.
const INSTEAD: &str = "instead";

impl Thread {
    /// Opens an earlier message for rewording. If it is open already, its new words stay.
    pub(crate) async fn begin_rewording(&mut self, position: u32) -> Result<()> {
        let sent = self.sent_at(position).await?;
        self.record.drafts.rewordings.entry(position).or_insert(sent.text);
        Ok(())
    }

    /// Without a text, the rewording is cancelled. Typing can't reopen one that has been sent.
    pub(crate) fn set_rewording(&mut self, position: u32, text: Option<String>) {
        let rewordings = &mut self.record.drafts.rewordings;
        match text {
            Some(text) if rewordings.contains_key(&position) => {
                rewordings.insert(position, text);
            }
            _ => {
                rewordings.remove(&position);
            }
        }
    }

    pub(crate) async fn sent_at(&mut self, position: u32) -> Result<Sent> {
        let id = self.record.id.clone();
        let read = move |db: &_| store::entries::page(db, &id, position.saturating_add(1), 1);
        let mut page = self.services.store.run(read).await?;
        match page.entries.pop() {
            Some(Entry::User(sent)) if page.start == position => Ok(*sent),
            _ => Err(Error::NothingToRetry),
        }
    }

    /// A card that no longer waits takes nothing, so a late keystroke can't repeat an answer.
    pub(crate) fn set_card_draft(&mut self, position: u32, mut fields: Answers) {
        let Some(entry) = self.transcript.get(position).filter(|entry| waits(entry)) else {
            return;
        };
        if let Entry::Question { question } = entry {
            for secret in question.fields.iter().filter(|field| field.kind == FieldKind::Secret) {
                fields.remove(&secret.id);
            }
        }
        self.record.drafts.cards.insert(position, fields);
    }

    /// Runs before each save, and so after whatever may have ended a card or removed a message.
    pub(crate) fn settle_drafts(&mut self) {
        if !matches!(self.transcript.last(), Some(Entry::Failure { returned: true, .. })) {
            self.record.drafts.returned = None;
        }
        for (position, fields) in std::mem::take(&mut self.record.drafts.cards) {
            match self.transcript.get(position) {
                Some(entry) if waits(entry) => {
                    self.record.drafts.cards.insert(position, fields);
                }
                entry => {
                    let text = typed_on(entry, &fields);
                    self.rescue(text);
                }
            }
        }
        for (position, text) in std::mem::take(&mut self.record.drafts.rewordings) {
            if self.still_has_message(position) {
                self.record.drafts.rewordings.insert(position, text);
            } else if !self.holds_unsent(&text) {
                self.rescue(text);
            }
        }
    }

    /// A message that doesn't get through leaves the transcript, and another entry takes its place.
    fn still_has_message(&self, position: u32) -> bool {
        match self.transcript.get(position) {
            Some(entry) => matches!(entry, Entry::User(_)),
            None => position < self.transcript.len(),
        }
    }

    fn holds_unsent(&self, text: &str) -> bool {
        self.record.draft.contains(text)
            || self.record.queue.iter().any(|queued| queued.message.text == text)
    }

    fn rescue(&mut self, text: String) {
        if text.trim().is_empty() {
            return;
        }
        if !self.record.draft.is_empty() {
            self.record.draft.push_str("\n\n");
        }
        self.record.draft.push_str(&text);
        self.unshown.push(Change::Rescued { text });
    }
}

fn waits(entry: &Entry) -> bool {
    entry.card() == Some(CardState::Waiting)
}

/// The user's own words on a card, without what they only picked from its offers.
fn typed_on(card: Option<&Entry>, fields: &Answers) -> String {
    let ids: Vec<&str> = match card {
        Some(Entry::Question { question }) => {
            let free = question.fields.iter().filter(|field| field.offered.is_empty());
            free.filter(|field| field.kind != FieldKind::Switch).map(|field| &*field.id).collect()
        }
        _ => vec![INSTEAD],
    };
    let values = ids.into_iter().filter_map(|id| fields.get(id)).flatten();
    let typed: Vec<&str> = values.map(|text| text.trim()).filter(|text| !text.is_empty()).collect();
    typed.join("\n\n")
}
