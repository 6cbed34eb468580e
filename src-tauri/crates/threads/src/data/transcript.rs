//! The end of a thread's transcript, and which parts of it the database and clients have yet to get.
//!
//! The transcript holds what the agent sent. Whatever leaves it is masked and bounded.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use agent_client_protocol::v1::schema::{ContentBlock, ContentChunk, MessageId};
use sightline_mask::{MaskedStream, mask};
use sightline_model::{
    Entry, Error, Notice, PlanItem, QuestionState, SubagentState, ToolCall, ToolState,
    TranscriptPage, UserMessage,
};
use sightline_store::turns::TurnWrite;

use crate::view::types::Change;

/// Holds the last turn. Earlier entries never change, and are only in the database.
pub(crate) struct Transcript {
    page: TranscriptPage,
    /// The agent's id for the message that is streaming.
    message_id: Option<MessageId>,
    /// The position of the message that is streaming, and as much of it as may be shown.
    streaming: Option<(u32, MaskedStream)>,
    /// In a sub-agent's thread an agent writes the user's entries, so those are masked too.
    masks_user_entries: bool,
    dirty: Dirty,
}

/// What has changed since the last save, and since clients were last told.
#[derive(Clone, Default)]
struct Dirty {
    unsaved: BTreeSet<u32>,
    unsaved_turns: Vec<TurnWrite>,
    unpublished: BTreeMap<u32, Unpublished>,
    unpublished_truncation: Option<u32>,
}

#[derive(Clone)]
enum Unpublished {
    Whole,
    Appended(String),
}

#[derive(Clone, Copy)]
pub(crate) enum StreamKind {
    Reply,
    Thought,
}

/// What `Transcript::push_message` did, so that `Transcript::roll_back` can undo it.
pub(crate) struct PushedMessage {
    pub position: u32,
    replaced_failure: Option<Entry>,
    closed_refusals: Vec<u32>,
    dirty_before: Dirty,
}

impl Transcript {
    pub fn new(page: TranscriptPage) -> Self {
        Self {
            page,
            message_id: None,
            streaming: None,
            masks_user_entries: false,
            dirty: Dirty::default(),
        }
    }

    pub fn of_subagent(page: TranscriptPage) -> Self {
        Self { masks_user_entries: true, ..Self::new(page) }
    }

    /// The number of entries, with those that are only in the database.
    pub fn len(&self) -> u32 {
        self.page.start + self.page.entries.len() as u32
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn get(&self, position: u32) -> Option<&Entry> {
        self.page.entries.get(position.checked_sub(self.page.start)? as usize)
    }

    fn get_mut(&mut self, position: u32) -> Option<&mut Entry> {
        self.page.entries.get_mut(position.checked_sub(self.page.start)? as usize)
    }

    pub fn last(&self) -> Option<&Entry> {
        self.page.entries.last()
    }

    /// The text of the last entry, if that is a reply.
    pub fn last_reply(&self) -> Option<&str> {
        match self.last()? {
            Entry::Reply { text } => Some(text),
            _ => None,
        }
    }

    /// The entries in memory, the latest first.
    pub fn backwards(&self) -> impl Iterator<Item = (u32, &Entry)> {
        (self.page.start..self.len()).zip(&self.page.entries).rev()
    }

    /// The entries after the user's last message, the latest first.
    pub fn this_turn(&self) -> impl Iterator<Item = (u32, &Entry)> {
        self.backwards().take_while(|(_, entry)| !matches!(entry, Entry::User(_)))
    }

    /// The tool calls in memory, the latest first.
    pub fn calls(&self) -> impl Iterator<Item = (u32, &ToolCall)> {
        self.backwards().filter_map(|(position, entry)| match entry {
            Entry::Tool { call } => Some((position, &**call)),
            _ => None,
        })
    }

    /// The latest call with the agent's id `id`.
    pub fn find_call(&self, id: &str) -> Option<(u32, &ToolCall)> {
        self.calls().find(|(_, call)| call.id == id)
    }

    /// The plan of this turn, with its position.
    pub fn plan(&self) -> Option<(u32, &[PlanItem])> {
        self.this_turn().find_map(|(position, entry)| match entry {
            Entry::Plan { items } => Some((position, items.as_slice())),
            _ => None,
        })
    }

    /// Whether a tool ran in this turn. One that was cut short counts, as it may have done some work.
    pub fn tools_ran(&self) -> bool {
        self.this_turn().any(|(_, entry)| match entry {
            Entry::Tool { call } => !call.is_rejected(),
            other => matches!(other, Entry::Subagent { .. }),
        })
    }

    /// The last `count` entries before position `end`, as far as they are in memory.
    pub fn page_in_memory(&self, end: u32, count: u32) -> TranscriptPage {
        let end = end.min(self.len());
        let start = end.saturating_sub(count).max(self.page.start).min(end);
        TranscriptPage {
            start,
            entries: (start..end).map(|position| self.masked(position)).collect(),
        }
    }

    pub fn push(&mut self, entry: Entry) -> u32 {
        if !matches!(entry, Entry::Unknown { .. }) {
            self.end_stream();
        }
        let position = self.len();
        self.page.entries.push(entry);
        self.mark_changed(position);
        position
    }

    pub fn push_notice(&mut self, notice: Notice) {
        self.push(Entry::Notice { notice });
    }

    pub fn push_warning(&mut self, error: Error) {
        self.push(Entry::Warning { error: error.into() });
    }

    /// Adds the user's message, and opens its turn. The message replaces the failure of one that
    /// never got through, and closes the cards of refused requests.
    pub fn push_message(&mut self, sent: UserMessage, at: i64) -> PushedMessage {
        self.end_stream();
        let dirty_before = self.dirty.clone();
        let replaced_failure = match self.last() {
            Some(Entry::Failure { returned, requeued, .. }) if *returned || *requeued => self.pop(),
            _ => None,
        };
        let closed_refusals = self.close_refusals(|_| true);
        let position = self.push(Entry::User(Box::new(sent)));
        self.log_turn(TurnWrite::Begin { position, prompted: true, at: Some(at) });
        PushedMessage { position, replaced_failure, closed_refusals, dirty_before }
    }

    /// Undoes `push_message` for a message that couldn't be saved. Clients never hear of it.
    pub fn roll_back(&mut self, pushed: PushedMessage) {
        self.page.entries.pop();
        self.page.entries.extend(pushed.replaced_failure);
        for position in pushed.closed_refusals {
            self.set_call_state(position, ToolState::Blocked);
        }
        self.dirty = pushed.dirty_before;
    }

    /// Queues a change to the turn's row, which is saved in one transaction with the entries.
    pub fn log_turn(&mut self, write: TurnWrite) {
        self.dirty.unsaved_turns.push(write);
    }

    /// Removes the open turn, which starts at `position`, and returns its entries.
    pub fn withdraw_turn(&mut self, position: u32) -> Vec<Entry> {
        self.log_turn(TurnWrite::Withdraw);
        self.split_off(position)
    }

    /// Replaces the entry at `position`, or adds one at the end. Returns where the entry is.
    pub fn put(&mut self, position: Option<u32>, entry: Entry) -> u32 {
        if let Some(position) = position
            && let Some(place) = self.edit(position)
        {
            *place = entry;
            return position;
        }
        self.push(entry)
    }

    pub fn put_call(&mut self, position: Option<u32>, call: ToolCall) -> u32 {
        self.put(position, Entry::Tool { call: Box::new(call) })
    }

    /// Returns the entry at `position`, and marks it as changed.
    pub fn edit(&mut self, position: u32) -> Option<&mut Entry> {
        self.get(position)?;
        self.mark_changed(position);
        self.get_mut(position)
    }

    pub fn edit_call(&mut self, position: u32) -> Option<&mut ToolCall> {
        match self.edit(position)? {
            Entry::Tool { call } => Some(call),
            _ => None,
        }
    }

    pub fn set_call_state(&mut self, position: u32, state: ToolState) {
        if let Some(call) = self.edit_call(position) {
            call.state = state;
        }
    }

    fn mark_changed(&mut self, position: u32) {
        if self.streaming.as_ref().is_some_and(|(streaming, _)| *streaming == position) {
            self.streaming = None;
        }
        self.dirty.unsaved.insert(position);
        self.dirty.unpublished.insert(position, Unpublished::Whole);
    }

    pub fn pop(&mut self) -> Option<Entry> {
        self.split_off(self.len().checked_sub(1)?).pop()
    }

    /// Keeps the first `length` entries, and returns the others.
    pub fn split_off(&mut self, length: u32) -> Vec<Entry> {
        let removed = self.page.entries.split_off(length.saturating_sub(self.page.start) as usize);
        if self.streaming.as_ref().is_some_and(|(position, _)| *position >= length) {
            self.streaming = None;
        }
        let dirty = &mut self.dirty;
        dirty.unsaved.split_off(&length);
        dirty.unpublished.split_off(&length);
        dirty.unpublished_truncation =
            Some(dirty.unpublished_truncation.map_or(length, |earlier| earlier.min(length)));
        removed
    }

    /// Frees the entries before `position`, provided that the database and clients have them.
    pub fn evict_before(&mut self, position: u32) {
        if self.dirty.unsaved.is_empty() && self.dirty.unpublished.is_empty() {
            self.page.entries.drain(..(position - self.page.start) as usize);
            self.page.start = position;
        }
    }

    /// Closes the cards of refused requests at the chosen positions, and returns those positions.
    pub fn close_refusals(&mut self, is_chosen: impl Fn(u32) -> bool) -> Vec<u32> {
        let positions: Vec<u32> = self
            .calls()
            .filter(|(position, call)| call.state == ToolState::Blocked && is_chosen(*position))
            .map(|(position, _)| position)
            .collect();
        for position in &positions {
            self.set_call_state(*position, ToolState::Refused);
        }
        positions
    }

    /// Marks the call, the question or the sub-agent at `position` as cancelled.
    pub fn cancel(&mut self, position: u32) {
        match self.edit(position) {
            Some(Entry::Tool { call }) => call.state = ToolState::Cancelled,
            Some(Entry::Question { question }) => question.state = QuestionState::Cancelled,
            Some(Entry::Subagent { state, .. }) => *state = SubagentState::Stopped,
            _ => {}
        }
    }

    /// Ends the streaming message, and cancels every open entry but those at positions that `stay`.
    pub fn cancel_open_entries(&mut self, stay: impl Fn(u32) -> bool) {
        self.end_stream();
        let open: Vec<u32> = self
            .backwards()
            .filter(|(position, entry)| is_open(entry) && !stay(*position))
            .map(|(position, _)| position)
            .collect();
        for position in open {
            self.cancel(position);
        }
    }

    /// Adds a chunk to the streaming reply or thought, or starts a new one with it.
    pub fn stream(&mut self, chunk: ContentChunk, kind: StreamKind) {
        let more = match chunk.content {
            ContentBlock::Text(content) => content.text,
            ContentBlock::ResourceLink(link) => format!(" <{}> ", link.uri),
            _ => return self.push_notice(Notice::ContentNotShown),
        };
        let is_same_message = chunk.message_id.is_none() || chunk.message_id == self.message_id;
        // An update that can't be read doesn't cut a reply in two.
        let last = self.backwards().find(|(_, entry)| !matches!(entry, Entry::Unknown { .. }));
        let position = last.map_or(self.len(), |(position, _)| position);
        match (self.get_mut(position), kind) {
            (Some(Entry::Reply { text }), StreamKind::Reply)
            | (Some(Entry::Thought { text }), StreamKind::Thought)
                if is_same_message =>
            {
                text.push_str(&more);
                self.dirty.unsaved.insert(position);
                if self.streaming.is_none() {
                    self.dirty.unpublished.insert(position, Unpublished::Whole);
                    self.streaming = Some((position, MaskedStream::default()));
                }
            }
            _ if more.trim().is_empty() => {}
            _ => {
                self.message_id = chunk.message_id;
                let position = self.push(match kind {
                    StreamKind::Reply => Entry::Reply { text: more },
                    StreamKind::Thought => Entry::Thought { text: more },
                });
                self.streaming = Some((position, MaskedStream::default()));
            }
        }
    }

    /// Masks what has streamed since the last call. An end that may become a secret is held back.
    fn mask_streamed(&mut self) {
        let Some((position, mut stream)) = self.streaming.take() else { return };
        if let Some(Entry::Reply { text } | Entry::Thought { text }) = self.get(position) {
            let added = stream.update(text).map(str::to_owned);
            self.mark_streamed(position, added);
            self.streaming = Some((position, stream));
        }
    }

    /// Takes the streaming message as complete, and releases what was held back of it.
    fn end_stream(&mut self) {
        let Some((position, stream)) = self.streaming.take() else { return };
        if let Some(Entry::Reply { text } | Entry::Thought { text }) = self.get(position) {
            let added = mask(text).strip_prefix(stream.masked()).map(str::to_owned);
            self.mark_streamed(position, added);
        }
    }

    /// `added` is `None` if more than the end of the masked text has changed.
    fn mark_streamed(&mut self, position: u32, added: Option<String>) {
        let unpublished = &mut self.dirty.unpublished;
        match (added, unpublished.get_mut(&position)) {
            (Some(added), _) if added.is_empty() => return,
            (Some(added), Some(Unpublished::Appended(text))) => text.push_str(&added),
            (Some(added), None) => {
                unpublished.insert(position, Unpublished::Appended(added));
            }
            _ => {
                unpublished.insert(position, Unpublished::Whole);
            }
        }
        self.dirty.unsaved.insert(position);
    }

    pub fn has_unsaved(&self) -> bool {
        !self.dirty.unsaved.is_empty() || !self.dirty.unsaved_turns.is_empty()
    }

    pub fn unsaved_entries(&mut self) -> Vec<(u32, Entry)> {
        self.mask_streamed();
        self.dirty.unsaved.iter().map(|&position| (position, self.masked(position))).collect()
    }

    pub fn unsaved_turns(&self) -> &[TurnWrite] {
        &self.dirty.unsaved_turns
    }

    /// Also frees the bulk of each call that has ended, since it has been rated and attributed.
    pub fn mark_saved(&mut self) {
        self.dirty.unsaved_turns.clear();
        for position in take(&mut self.dirty.unsaved) {
            if let Some(Entry::Tool { call }) = self.get_mut(position)
                && !call.is_open()
            {
                call.shorten();
            }
        }
    }

    /// Has clients replace their end of the transcript with this one.
    pub fn publish_again(&mut self) {
        self.dirty.unpublished_truncation = Some(self.len());
        for position in self.page.start..self.len() {
            self.dirty.unpublished.insert(position, Unpublished::Whole);
        }
    }

    pub fn take_changes(&mut self) -> Vec<Change> {
        self.mask_streamed();
        let mut changes = Vec::new();
        if let Some(length) = self.dirty.unpublished_truncation.take() {
            changes.push(Change::Truncate { length });
        }
        for (position, unpublished) in take(&mut self.dirty.unpublished) {
            changes.push(match unpublished {
                Unpublished::Whole => Change::Put { position, entry: self.masked(position) },
                Unpublished::Appended(text) => Change::Append { position, text },
            });
        }
        changes
    }

    /// The entry at `position` as the database and clients get it.
    fn masked(&self, position: u32) -> Entry {
        let original = &self.page.entries[(position - self.page.start) as usize];
        if let Some((streaming, stream)) = &self.streaming
            && *streaming == position
        {
            let text = stream.masked().to_owned();
            return match original {
                Entry::Thought { .. } => Entry::Thought { text },
                _ => Entry::Reply { text },
            };
        }
        let mut entry = original.clone();
        match &mut entry {
            Entry::Tool { call } => call.shorten(),
            Entry::User(sent) if self.masks_user_entries => {
                sent.text = mask(&sent.text).into_owned();
            }
            _ => {}
        }
        entry.mask();
        entry
    }
}

fn is_open(entry: &Entry) -> bool {
    match entry {
        Entry::Tool { call } => call.is_open(),
        Entry::Question { question } => question.state == QuestionState::Waiting,
        Entry::Subagent { state, .. } => *state == SubagentState::Running,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stream(transcript: &mut Transcript, text: &str) {
        transcript.stream(ContentChunk::new(text.to_owned().into()), StreamKind::Reply);
    }

    #[test]
    fn a_message_that_is_rolled_back_leaves_no_trace() {
        let refused = ToolCall { state: ToolState::Blocked, ..ToolCall::default() };
        let failure = Entry::Failure {
            error: Error::Interrupted.into(),
            stderr: String::new(),
            returned: true,
            requeued: false,
            ran: false,
        };
        let page = TranscriptPage {
            start: 4,
            entries: vec![Entry::Tool { call: refused.into() }, failure],
        };
        let mut transcript = Transcript::new(page.clone());

        let pushed = transcript.push_message(UserMessage::default(), 0);
        assert_eq!(pushed.position, 5);
        assert_eq!(transcript.calls().next().unwrap().1.state, ToolState::Refused);
        transcript.roll_back(pushed);

        assert_eq!(transcript.page, page);
        assert_eq!(transcript.take_changes(), []);
        assert_eq!(transcript.unsaved_entries(), []);
        assert_eq!(transcript.unsaved_turns(), []);
    }

    #[test]
    fn a_streamed_reply_is_published_whole_once_and_then_in_pieces() {
        let mut transcript = Transcript::new(TranscriptPage::default());
        stream(&mut transcript, "One.\n");
        let first = Entry::Reply { text: "One.\n".into() };
        assert_eq!(transcript.take_changes(), [Change::Put { position: 0, entry: first }]);

        stream(&mut transcript, "Two.\n");
        stream(&mut transcript, "Three.\n");

        let rest = Change::Append { position: 0, text: "Two.\nThree.\n".into() };
        assert_eq!(transcript.take_changes(), [rest]);
    }
}
