//! The end of a thread's transcript, and which parts the disk and the UI have yet to get.
//!
//! It holds what the agent sent. Whatever leaves it for the disk or the UI is masked and bounded.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use agent_client_protocol::v1::schema as acp;
use sightline_acp::merge_tool_update;
use sightline_mask::{Stream, mask};
use sightline_model::{
    Entry, Error, Notice, Page, QuestionState, SubagentState, ToolCall, ToolState,
};

use crate::view::Change;

/// Holds the last turn. Earlier entries no longer change, and are only on disk.
#[derive(Clone)]
pub(crate) struct Transcript {
    page: Page,
    /// The agent's id for the message that is streaming.
    message: Option<acp::MessageId>,
    /// The position of that message, and as much of it as may be shown.
    streaming: Option<(u32, Stream)>,
    /// The messages in the user's place are an agent's, so they are masked too.
    is_subagents: bool,
    unsaved: BTreeSet<u32>,
    unshown: BTreeMap<u32, Unshown>,
    unshown_truncation: Option<u32>,
}

#[derive(Clone)]
enum Unshown {
    Whole,
    Appended(String),
}

impl Transcript {
    pub fn new(page: Page) -> Self {
        Self {
            page,
            message: None,
            streaming: None,
            is_subagents: false,
            unsaved: BTreeSet::new(),
            unshown: BTreeMap::new(),
            unshown_truncation: None,
        }
    }

    pub fn of_subagent(self, is_subagents: bool) -> Self {
        Self { is_subagents, ..self }
    }

    pub fn len(&self) -> u32 {
        self.page.start + self.page.entries.len() as u32
    }

    /// From the last to the first that is held.
    pub fn backwards(&self) -> impl Iterator<Item = (u32, &Entry)> {
        (self.page.start..self.len()).zip(&self.page.entries).rev()
    }

    /// The last `count` entries before position `end`, as far as they are held.
    pub fn held_before(&self, end: u32, count: u32) -> Page {
        let end = end.min(self.len());
        let start = end.saturating_sub(count).max(self.page.start).min(end);
        Page { start, entries: (start..end).map(|position| self.outgoing(position)).collect() }
    }

    /// From the last back to the user's message, without that.
    pub fn this_turn(&self) -> impl Iterator<Item = (u32, &Entry)> {
        self.backwards().take_while(|(_, entry)| !matches!(entry, Entry::User(_)))
    }

    /// In this turn. One that was cut short may have done part of its work.
    pub fn tools_ran(&self) -> bool {
        self.this_turn().any(|(_, entry)| match entry {
            Entry::Tool { call } => !call.is_turned_down(),
            other => matches!(other, Entry::Subagent { .. }),
        })
    }

    /// If the transcript ends with it.
    pub fn last_reply(&self) -> Option<&str> {
        match self.last()? {
            Entry::Reply { text } => Some(text),
            _ => None,
        }
    }

    pub fn get(&self, position: u32) -> Option<&Entry> {
        self.page.entries.get(position.checked_sub(self.page.start)? as usize)
    }

    pub fn last(&self) -> Option<&Entry> {
        self.page.entries.last()
    }

    pub fn push(&mut self, entry: Entry) -> u32 {
        if !matches!(entry, Entry::Unknown { .. }) {
            self.end_stream();
        }
        let position = self.len();
        self.page.entries.push(entry);
        self.edit(position);
        position
    }

    /// In the place of the entry at `position`, or at the end.
    pub fn put(&mut self, position: Option<u32>, entry: Entry) -> u32 {
        match position.and_then(|position| Some((position, self.edit(position)?))) {
            Some((position, place)) => {
                *place = entry;
                position
            }
            None => self.push(entry),
        }
    }

    pub fn notice(&mut self, notice: Notice) {
        self.push(Entry::Notice { notice });
    }

    pub fn warn_of(&mut self, errors: impl IntoIterator<Item = Error>) {
        for error in errors {
            self.push(Entry::Warning { problem: error.into() });
        }
    }

    /// The entry at `position`, which now counts as changed.
    pub fn edit(&mut self, position: u32) -> Option<&mut Entry> {
        let entry = self.page.entries.get_mut(position.checked_sub(self.page.start)? as usize)?;
        self.streaming.take_if(|(streaming, _)| *streaming == position);
        self.unsaved.insert(position);
        self.unshown.insert(position, Unshown::Whole);
        Some(entry)
    }

    pub fn truncate(&mut self, length: u32) {
        self.page.entries.truncate(length.saturating_sub(self.page.start) as usize);
        self.streaming.take_if(|(position, _)| *position >= length);
        self.unsaved.split_off(&length);
        self.unshown.split_off(&length);
        self.unshown_truncation = Some(self.unshown_truncation.map_or(length, |it| it.min(length)));
    }

    /// Truncates, and gives what that removes.
    pub fn take_from(&mut self, position: u32) -> Vec<Entry> {
        let taken = self.page.entries.split_off(position.saturating_sub(self.page.start) as usize);
        self.truncate(position);
        taken
    }

    /// Lets go of the entries before `position`, once the disk and the UI have them.
    pub fn release_before(&mut self, position: u32) {
        if self.unsaved.is_empty() && self.unshown.is_empty() {
            self.page.entries.drain(..(position - self.page.start) as usize);
            self.page.start = position;
        }
    }

    /// A chunk of a reply, or of a thought.
    pub fn stream(&mut self, chunk: acp::ContentChunk, thought: bool) {
        let more = match chunk.content {
            acp::ContentBlock::Text(content) => content.text,
            acp::ContentBlock::ResourceLink(link) => format!(" <{}> ", link.uri),
            _ => return self.notice(Notice::ContentNotShown),
        };
        let same_message = chunk.message_id.is_none() || chunk.message_id == self.message;
        // An update that can't be read doesn't cut a reply in two.
        let last = self.backwards().find(|(_, entry)| !matches!(entry, Entry::Unknown { .. }));
        let position = last.map_or(self.len(), |(position, _)| position);
        match (self.page.entries.get_mut((position - self.page.start) as usize), thought) {
            (Some(Entry::Reply { text }), false) | (Some(Entry::Thought { text }), true)
                if same_message =>
            {
                text.push_str(&more);
                self.unsaved.insert(position);
                if self.streaming.is_none() {
                    self.unshown.insert(position, Unshown::Whole);
                    self.streaming = Some((position, Stream::default()));
                }
            }
            _ if more.trim().is_empty() => {}
            _ => {
                self.message = chunk.message_id;
                let position = self.push(if thought {
                    Entry::Thought { text: more }
                } else {
                    Entry::Reply { text: more }
                });
                self.streaming = Some((position, Stream::default()));
            }
        }
    }

    /// Masks what has streamed since the last time. An end that may become a secret is held back.
    fn follow_stream(&mut self) {
        let Some((position, mut stream)) = self.streaming.take() else { return };
        if let Some(Entry::Reply { text } | Entry::Thought { text }) = self.get(position) {
            let added = stream.update(text).map(str::to_owned);
            self.note_streamed(position, added);
            self.streaming = Some((position, stream));
        }
    }

    /// The message is whole, so nothing of it is held back any longer.
    fn end_stream(&mut self) {
        let Some((position, stream)) = self.streaming.take() else { return };
        if let Some(Entry::Reply { text } | Entry::Thought { text }) = self.get(position) {
            let added = mask(text).strip_prefix(stream.masked()).map(str::to_owned);
            self.note_streamed(position, added);
        }
    }

    /// `added` is `None` if more has changed than its end.
    fn note_streamed(&mut self, position: u32, added: Option<String>) {
        match (added, self.unshown.get_mut(&position)) {
            (Some(added), _) if added.is_empty() => return,
            (Some(added), Some(Unshown::Appended(text))) => text.push_str(&added),
            (Some(added), None) => _ = self.unshown.insert(position, Unshown::Appended(added)),
            _ => _ = self.unshown.insert(position, Unshown::Whole),
        }
        self.unsaved.insert(position);
    }

    /// Merges `update` into the latest call with its id that `continues` accepts, or a new call.
    pub fn report_call(
        &mut self,
        update: acp::ToolCallUpdate,
        root: &Path,
        continues: impl Fn(&ToolCall) -> bool,
    ) -> u32 {
        let id = update.tool_call_id.to_string();
        let known =
            self.calls().find(|(_, call)| call.id == id).filter(|(_, call)| continues(call));
        let position = match known {
            Some((position, _)) => position,
            None => {
                self.push(Entry::Tool { call: Box::new(ToolCall { id, ..ToolCall::default() }) })
            }
        };
        if let Some(Entry::Tool { call }) = self.edit(position) {
            merge_tool_update(call, update, root);
        }
        position
    }

    /// From the last to the first.
    pub fn calls(&self) -> impl Iterator<Item = (u32, &ToolCall)> {
        self.backwards().filter_map(|(position, entry)| match entry {
            Entry::Tool { call } => Some((position, &**call)),
            _ => None,
        })
    }

    /// That at `position`, or all.
    pub fn close_refusals(&mut self, position: Option<u32>) {
        let shown = self.calls().filter(|(at, call)| {
            call.state == ToolState::Blocked && position.is_none_or(|it| it == *at)
        });
        for position in shown.map(|(position, _)| position).collect::<Vec<_>>() {
            if let Some(Entry::Tool { call }) = self.edit(position) {
                call.state = ToolState::Refused;
            }
        }
    }

    /// A call, a question or a sub-agent.
    pub fn cancel(&mut self, position: u32) {
        match self.edit(position) {
            Some(Entry::Tool { call }) => call.state = ToolState::Cancelled,
            Some(Entry::Question { question }) => question.state = QuestionState::Cancelled,
            Some(Entry::Subagent { state, .. }) => *state = SubagentState::Stopped,
            _ => {}
        }
    }

    pub fn cancel_what_is_open(&mut self, stays: impl Fn(u32) -> bool) {
        self.end_stream();
        let open =
            self.backwards().filter(|(position, _)| !stays(*position)).filter(|(_, entry)| {
                match entry {
                    Entry::Tool { call } => call.is_open(),
                    Entry::Question { question } => question.state == QuestionState::Waiting,
                    Entry::Subagent { state, .. } => *state == SubagentState::Running,
                    _ => false,
                }
            });
        for position in open.map(|(position, _)| position).collect::<Vec<_>>() {
            self.cancel(position);
        }
    }

    pub fn unsaved(&mut self) -> Vec<(u32, Entry)> {
        self.follow_stream();
        self.unsaved.iter().map(|&position| (position, self.outgoing(position))).collect()
    }

    /// A call that has ended has been rated and attributed by now, so its bulk is let go of.
    pub fn mark_saved(&mut self) {
        for position in std::mem::take(&mut self.unsaved) {
            let entry = self.page.entries.get_mut((position - self.page.start) as usize);
            if let Some(Entry::Tool { call }) = entry
                && !call.is_open()
            {
                call.shorten();
            }
        }
    }

    pub fn take_changes(&mut self) -> Vec<Change> {
        self.follow_stream();
        let truncation = self.unshown_truncation.take().map(|length| Change::Truncate { length });
        let changes =
            std::mem::take(&mut self.unshown).into_iter().map(
                |(position, unshown)| match unshown {
                    Unshown::Whole => Change::Put { position, entry: self.outgoing(position) },
                    Unshown::Appended(text) => Change::Append { position, text },
                },
            );
        truncation.into_iter().chain(changes).collect()
    }

    /// The entry as the disk and the UI get it.
    fn outgoing(&self, position: u32) -> Entry {
        let held = &self.page.entries[(position - self.page.start) as usize];
        if let Some((_, stream)) = self.streaming.as_ref().filter(|(at, _)| *at == position) {
            let text = stream.masked().to_owned();
            return match held {
                Entry::Thought { .. } => Entry::Thought { text },
                _ => Entry::Reply { text },
            };
        }
        let mut entry = held.clone();
        match &mut entry {
            Entry::Tool { call } => call.shorten(),
            Entry::User(sent) if self.is_subagents => sent.text = mask(&sent.text).into_owned(),
            _ => {}
        }
        entry.mask();
        entry
    }
}
