//! All unsent input: the next message, rewordings of earlier ones, and what is typed on cards.
//!
//! Each is stored as it is typed. When a card or a message disappears, the text that was typed
//! there moves into the message box.

use std::collections::BTreeMap;
use std::mem::take;

use sightline_model::{
    Answers, Attachment, AttachmentId, CardState, Chip, Chips, ClientId, Comment, Entry, Error,
    FieldKind, Message, ProjectPath, Result, ThreadRecord, check_message_text, is_slash_command,
};
use sightline_prompt::{MAX_ATTACHMENTS, MAX_COMMENTS};

use crate::data::queue::Queue;
use crate::data::transcript::Transcript;
use crate::view::types::Change;

/// The field of an approval's card that says what the agent should do in place of its request.
const INSTEAD: &str = "instead";

#[derive(Default)]
pub(crate) struct Composer {
    draft: String,
    chips: Chips,
    attachments: Vec<Attachment>,
    /// Comments on lines of diffs, which go with the next message.
    comments: Vec<Comment>,
    /// The new words of earlier messages, by their positions.
    rewordings: BTreeMap<u32, String>,
    /// What is typed or picked on the waiting cards, by their positions.
    card_drafts: BTreeMap<u32, Answers>,
    /// The message that didn't get through, as the user sent it.
    returned: Option<Message>,
    /// Attachments that were never sent, whose bytes the next save deletes.
    discarded: Vec<AttachmentId>,
    unpublished: Vec<Change>,
}

/// What sending has taken out of the composer. `Composer::roll_back` puts it back.
pub(crate) struct Taken {
    /// The start of the draft, or all of it.
    text: String,
    chips_before: Chips,
    attachments_before: Vec<Attachment>,
    comments_before: Vec<Comment>,
    unpublished_before: usize,
}

impl Composer {
    pub fn from_record(record: &ThreadRecord) -> Self {
        Self {
            draft: record.draft.clone(),
            chips: record.chips.clone(),
            attachments: record.attachments.clone(),
            comments: record.comments.clone(),
            rewordings: record.drafts.rewordings.clone(),
            card_drafts: record.drafts.cards.clone(),
            returned: record.drafts.returned.clone(),
            ..Self::default()
        }
    }

    pub fn draft(&self) -> &str {
        &self.draft
    }

    pub fn set_draft(&mut self, text: String, client: ClientId) {
        self.draft.clone_from(&text);
        self.unpublished.push(Change::Draft { text, client });
    }

    pub fn chips(&self) -> &Chips {
        &self.chips
    }

    pub fn add_chip(&mut self, chip: Chip) {
        self.chips.add(chip);
    }

    pub fn remove_chip(&mut self, path: &ProjectPath) {
        self.chips.remove(path);
    }

    pub fn pin_chip(&mut self, path: &ProjectPath, pinned: bool) {
        self.chips.pin(path, pinned);
    }

    pub fn attachments(&self) -> &[Attachment] {
        &self.attachments
    }

    pub fn check_room_for_attachment(&self) -> Result<()> {
        if self.attachments.len() >= MAX_ATTACHMENTS {
            return Err(Error::TooManyAttachments { limit: MAX_ATTACHMENTS });
        }
        Ok(())
    }

    pub fn attach(&mut self, attachment: Attachment) {
        self.attachments.push(attachment);
    }

    pub fn detach(&mut self, id: &AttachmentId) {
        let detached = self.attachments.extract_if(.., |attachment| attachment.id == *id).collect();
        self.discard(detached);
    }

    pub fn discard(&mut self, attachments: Vec<Attachment>) {
        self.discarded.extend(attachments.into_iter().map(|attachment| attachment.id));
    }

    pub fn discarded(&self) -> &[AttachmentId] {
        &self.discarded
    }

    pub fn mark_saved(&mut self) {
        self.discarded.clear();
    }

    pub fn comments(&self) -> &[Comment] {
        &self.comments
    }

    /// Replaces the comment on the same line. A comment without text only removes that one.
    pub fn set_comment(&mut self, comment: Comment) -> Result<()> {
        match check_message_text(&comment.text) {
            Err(Error::MessageEmpty) => {
                self.comments.retain(|kept| !kept.is_on_same_line(&comment));
                return Ok(());
            }
            checked => checked?,
        }
        if let Some(known) = self.comments.iter_mut().find(|known| known.is_on_same_line(&comment))
        {
            *known = comment;
        } else if self.comments.len() < MAX_COMMENTS {
            self.comments.push(comment);
        } else {
            return Err(Error::TooManyComments { limit: MAX_COMMENTS });
        }
        Ok(())
    }

    /// Empties the composer of what `message` carries. A slash command goes alone, so it leaves
    /// everything but the draft for the next message.
    pub fn take_sent(&mut self, message: &Message, client: ClientId) -> Taken {
        let taken = self.take_draft(self.draft.len());
        if !taken.text.is_empty() {
            self.unpublished.push(Change::Draft { text: String::new(), client });
        }
        if !is_slash_command(&message.text) {
            self.chips.clear_unpinned();
            self.attachments.clear();
            self.comments.retain(|comment| comment.unfinished);
        }
        taken
    }

    /// Takes the returned message to send it again, without the chips and attachments that the
    /// user has removed since. Whatever they have added since stays in the composer.
    pub fn take_returned(&mut self) -> Result<(Message, Taken)> {
        let mut message = self.returned.clone().ok_or(Error::NothingToRetry)?;
        let taken = self.take_draft(length_of_copy(&self.draft, &message.text));
        if !taken.text.is_empty() {
            self.unpublished.push(Change::Withdrawn { text: taken.text.clone() });
        }
        message.chips = self.chips.take_for_resend(&message.chips);
        let was_sent = |attachment: &mut Attachment| message.attachments.contains(attachment);
        let attachments = self.attachments.extract_if(.., was_sent).collect();
        Ok((Message { attachments, ..message }, taken))
    }

    fn take_draft(&mut self, length: usize) -> Taken {
        Taken {
            text: self.draft.drain(..length).collect(),
            chips_before: self.chips.clone(),
            attachments_before: self.attachments.clone(),
            comments_before: self.comments.clone(),
            unpublished_before: self.unpublished.len(),
        }
    }

    /// Undoes a send whose message couldn't be saved. Clients never hear of that send.
    pub fn roll_back(&mut self, taken: Taken) {
        self.draft.insert_str(0, &taken.text);
        self.chips = taken.chips_before;
        self.attachments = taken.attachments_before;
        self.comments = taken.comments_before;
        self.unpublished.truncate(taken.unpublished_before);
    }

    pub fn returned(&self) -> Option<&Message> {
        self.returned.as_ref()
    }

    /// Puts a message that didn't get through in front of whatever was typed and attached since.
    pub fn put_back(&mut self, message: Message) {
        self.returned = Some(message.clone());
        self.chips.put_back(message.chips);
        self.attachments.splice(..0, message.attachments);
        if !self.draft.is_empty() {
            self.draft.insert_str(0, "\n\n");
        }
        self.draft.insert_str(0, &message.text);
        self.unpublished.push(Change::Returned { text: message.text });
    }

    pub fn rewordings(&self) -> &BTreeMap<u32, String> {
        &self.rewordings
    }

    /// Opens an earlier message for rewording. If it is open already, its new words stay.
    pub fn open_rewording(&mut self, position: u32, text: String) {
        self.rewordings.entry(position).or_insert(text);
    }

    /// A late keystroke can't reopen a rewording that has been sent.
    pub fn set_rewording(&mut self, position: u32, text: String) {
        if let Some(typed) = self.rewordings.get_mut(&position) {
            *typed = text;
        }
    }

    pub fn close_rewording(&mut self, position: u32) -> Option<String> {
        self.rewordings.remove(&position)
    }

    pub fn card_drafts(&self) -> &BTreeMap<u32, Answers> {
        &self.card_drafts
    }

    /// Keeps all but the secret fields. A card that has been settled takes nothing, so that a late
    /// keystroke can't repeat an answer.
    pub fn set_card_draft(
        &mut self,
        transcript: &Transcript,
        position: u32,
        mut fields: Answers,
        client: ClientId,
    ) {
        let Some(card) = transcript.get(position).filter(|entry| is_waiting(entry)) else { return };
        if let Entry::Question { question } = card {
            for secret in question.fields.iter().filter(|field| field.kind == FieldKind::Secret) {
                fields.remove(&secret.id);
            }
        }
        self.card_drafts.insert(position, fields.clone());
        self.unpublished.push(Change::CardDraft { position, fields, client });
    }

    /// Forgets what was typed on a card that the user has answered.
    pub fn clear_card_draft(&mut self, position: u32) {
        self.card_drafts.remove(&position);
    }

    /// Moves text whose card or message has gone into the message box, and forgets the returned
    /// message once Retry is not on offer. Call this after anything that changes the transcript.
    pub fn reconcile(&mut self, transcript: &Transcript, queue: &Queue) {
        if !matches!(transcript.last(), Some(Entry::Failure { returned: true, .. })) {
            self.returned = None;
        }
        for (position, fields) in take(&mut self.card_drafts) {
            let card = transcript.get(position);
            if card.is_some_and(is_waiting) {
                self.card_drafts.insert(position, fields);
            } else {
                self.rescue(typed_text(card, &fields));
            }
        }
        for (position, text) in take(&mut self.rewordings) {
            if has_message_at(transcript, position) {
                self.rewordings.insert(position, text);
                continue;
            }
            let is_queued = queue.messages().iter().any(|queued| queued.message.text == text);
            if !is_queued && !self.draft.contains(&text) {
                self.rescue(text);
            }
        }
    }

    fn rescue(&mut self, text: String) {
        if text.trim().is_empty() {
            return;
        }
        if !self.draft.is_empty() {
            self.draft.push_str("\n\n");
        }
        self.draft.push_str(&text);
        self.unpublished.push(Change::Rescued { text });
    }

    pub fn take_changes(&mut self) -> Vec<Change> {
        take(&mut self.unpublished)
    }
}

/// How many bytes at the start of `draft` are `sent` and the gap after it. The result is 0 once
/// the user has changed those words, which makes them the user's draft.
fn length_of_copy(draft: &str, sent: &str) -> usize {
    match draft.strip_prefix(sent) {
        Some(rest) if rest.starts_with("\n\n") => sent.len() + 2,
        Some(rest) if rest.is_empty() || rest.starts_with(char::is_whitespace) => {
            draft.len() - rest.trim_start().len()
        }
        _ => 0,
    }
}

/// A message that doesn't get through leaves the transcript, and another entry takes its place.
fn has_message_at(transcript: &Transcript, position: u32) -> bool {
    match transcript.get(position) {
        Some(entry) => matches!(entry, Entry::User(_)),
        None => position < transcript.len(),
    }
}

fn is_waiting(entry: &Entry) -> bool {
    entry.card_state() == Some(CardState::Waiting)
}

/// The user's own words on a card, without what they only picked from its offers.
fn typed_text(card: Option<&Entry>, fields: &Answers) -> String {
    let ids: Vec<&str> = match card {
        Some(Entry::Question { question }) => question
            .fields
            .iter()
            .filter(|field| field.offered.is_empty() && field.kind != FieldKind::Switch)
            .map(|field| field.id.as_str())
            .collect(),
        _ => vec![INSTEAD],
    };
    let values = ids.into_iter().filter_map(|id| fields.get(id)).flatten();
    let typed: Vec<&str> = values.map(|text| text.trim()).filter(|text| !text.is_empty()).collect();
    typed.join("\n\n")
}

#[cfg(test)]
mod tests {
    use sightline_model::{EntryKind, ToolCall, ToolState, TranscriptPage};

    use super::*;

    const CLIENT: ClientId = ClientId(7);

    fn message(text: &str) -> Message {
        Message { text: text.into(), ..Message::default() }
    }

    fn composer_with_chip(draft: &str) -> Composer {
        let mut composer = Composer::default();
        let path = "a.txt".to_owned().try_into().unwrap();
        composer.add_chip(Chip::new(path, EntryKind::File).unwrap());
        composer.set_draft(draft.into(), CLIENT);
        composer.take_changes();
        composer
    }

    #[test]
    fn a_send_that_is_rolled_back_leaves_no_trace() {
        let mut composer = composer_with_chip("hi");

        let taken = composer.take_sent(&message("hi"), CLIENT);
        assert_eq!((composer.draft(), composer.chips().as_slice().len()), ("", 0));
        composer.roll_back(taken);

        assert_eq!((composer.draft(), composer.chips().as_slice().len()), ("hi", 1));
        assert_eq!(composer.take_changes(), []);
    }

    #[test]
    fn a_slash_command_takes_only_the_draft() {
        let mut composer = composer_with_chip("/compact");

        composer.take_sent(&message("/compact"), CLIENT);

        assert_eq!(composer.chips().as_slice().len(), 1);
        assert_eq!(composer.take_changes(), [Change::Draft { text: "".into(), client: CLIENT }]);
    }

    #[test]
    fn a_retry_takes_the_returned_words_and_leaves_those_typed_since() {
        let mut composer = composer_with_chip("later");
        composer.put_back(message("first"));
        assert_eq!(composer.draft(), "first\n\nlater");

        let (again, _) = composer.take_returned().unwrap();

        assert_eq!((again, composer.draft()), (message("first"), "later"));
    }

    #[test]
    fn text_on_a_card_that_is_cancelled_moves_into_the_message_box() {
        let mut transcript = Transcript::new(TranscriptPage::default());
        let call = ToolCall { state: ToolState::Stalled, timed_out: Some(1), ..Default::default() };
        let position = transcript.push(Entry::Tool { call: call.into() });
        let mut composer = Composer::default();
        let fields = Answers::from([(INSTEAD.to_owned(), vec!["use make".to_owned()])]);
        composer.set_card_draft(&transcript, position, fields, CLIENT);

        composer.reconcile(&transcript, &Queue::default());
        assert_eq!(composer.draft(), "");
        transcript.cancel(position);
        composer.reconcile(&transcript, &Queue::default());

        assert_eq!(composer.draft(), "use make");
    }
}
