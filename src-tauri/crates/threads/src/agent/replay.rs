//! Catches a chat up after a visit to the agent's terminal UI. The agent replays its conversation,
//! and the chat takes the turns that it lacks.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::Path;

use agent_client_protocol::v1::schema::{
    ContentBlock, ContentChunk, MessageId, SessionId, SessionUpdate,
};
use sightline_acp::{PREAMBLES, ReadySession};
use sightline_mask::mask;
use sightline_model::{
    Entry, Notice, ToolCall, TranscriptPage, UserMessage, is_slash_command, title_from_message,
};
use sightline_prompt::without_hidden;
use sightline_store::turns::{TurnOutcome, TurnWrite};

use crate::data::ThreadData;
use crate::data::transcript::{StreamKind, Transcript};
use crate::data::updates::merge_call;

/// This many of the chat's last messages are looked for in the replay.
pub(crate) const COMPARED_MESSAGES: u32 = 50;
/// This many of the chat's very last messages may never have reached the agent.
const MAY_BE_MISSING: usize = 3;

/// What an agent has replayed. It is kept by session, because sub-agents are replayed too.
#[derive(Default)]
pub(crate) struct Replay {
    sessions: HashMap<SessionId, ReplayedSession>,
}

struct ReplayedSession {
    transcript: Transcript,
    last_user_message: Option<MessageId>,
}

impl Replay {
    pub fn add(&mut self, session: SessionId, update: SessionUpdate, root: &Path) {
        let session = self.sessions.entry(session).or_insert_with(|| ReplayedSession {
            transcript: Transcript::new(TranscriptPage::default()),
            last_user_message: None,
        });
        let transcript = &mut session.transcript;
        match update {
            SessionUpdate::UserMessageChunk(chunk) => session.add_user_chunk(chunk),
            SessionUpdate::AgentMessageChunk(chunk) => transcript.stream(chunk, StreamKind::Reply),
            SessionUpdate::AgentThoughtChunk(chunk) => {
                transcript.stream(chunk, StreamKind::Thought);
            }
            SessionUpdate::ToolCall(call) => {
                merge_call(transcript, call.into(), root, ToolCall::is_open);
            }
            SessionUpdate::ToolCallUpdate(change) => merge_call(transcript, change, root, |_| true),
            _ => {}
        }
    }

    /// Adds the turns that follow `ours`, which are the chat's last messages with the oldest first.
    pub fn catch_up(mut self, data: &mut ThreadData, ready: &ReadySession, ours: &[String]) {
        if ready.replayed {
            let session = self.sessions.remove(&SessionId::new(ready.session.clone()));
            let theirs = session.map(ReplayedSession::into_entries).unwrap_or_default();
            // A replayed message can hold files and a command's output, so both sides are masked.
            let ours: Vec<_> = ours.iter().map(|text| mask(text).into_owned()).collect();
            data.session.adopt(ready.session.clone());
            append_turns(data, &ready.session, new_turns(&ours, theirs));
        } else {
            // An import that failed leaves its conversation free to be imported again.
            if ours.is_empty() && data.session.id() != Some(ready.session.as_str()) {
                data.session.clear();
            }
            data.transcript.push_notice(Notice::TerminalUntold);
        }
        data.session.mark_caught_up();
        data.session.forget_view();
    }
}

impl ReplayedSession {
    fn add_user_chunk(&mut self, chunk: ContentChunk) {
        let ContentBlock::Text(more) = chunk.content else { return };
        let continues = self.last_user_message == chunk.message_id;
        self.last_user_message = chunk.message_id;
        match self.transcript.edit(self.transcript.len().saturating_sub(1)) {
            Some(Entry::User(sent)) if continues => sent.text.push_str(&more.text),
            _ => {
                let sent = UserMessage { text: more.text, ..UserMessage::default() };
                self.transcript.push(Entry::User(Box::new(sent)));
            }
        }
    }

    fn into_entries(mut self) -> Vec<Entry> {
        self.transcript.cancel_open_entries(|_| false);
        self.transcript.split_off(0)
    }
}

fn append_turns(data: &mut ThreadData, session: &str, entries: Vec<Entry>) {
    let transcript = &mut data.transcript;
    if let Some(Entry::User(first)) = entries.first() {
        if data.header.title.is_none() {
            data.header.title = title_from_message(&first.text);
        }
        transcript.push_notice(Notice::FromTerminal);
    }
    for entry in entries {
        let begins_turn = matches!(entry, Entry::User(_));
        let position = transcript.push(entry);
        if begins_turn {
            let outcome = TurnOutcome::Finished;
            transcript.log_turn(TurnWrite::Begin { position, prompted: true, at: None });
            transcript.log_turn(TurnWrite::SetSession {
                session: session.to_owned(),
                sent_context: None,
            });
            transcript.log_turn(TurnWrite::End { outcome, undo_record: None, at: None });
        }
    }
}

/// The turns of `theirs` that come after the last of `ours`, without any hidden block.
fn new_turns(ours: &[String], mut theirs: Vec<Entry>) -> Vec<Entry> {
    theirs.retain_mut(|entry| {
        let Entry::User(sent) = entry else { return true };
        sent.text = mask(&without_hidden(without_preamble(&sent.text))).into_owned();
        !sent.text.is_empty()
    });
    let messages = theirs.iter().enumerate().filter_map(|(index, entry)| match entry {
        Entry::User(sent) if !is_slash_command(&sent.text) => Some((index, sent.text.as_str())),
        _ => None,
    });
    let (starts, texts): (Vec<_>, Vec<_>) = messages.unzip();
    let (commands, ours): (Vec<_>, Vec<_>) =
        ours.iter().map(|text| text.trim()).partition(|text| is_slash_command(text));
    let after = known_turns(&ours, &texts).checked_sub(1).map_or(0, |last| starts[last] + 1);
    // Some agents replay a command and some don't, so commands aren't counted, only looked for.
    let is_new = |entry: &Entry| match entry {
        Entry::User(sent) => !commands.contains(&sent.text.as_str()),
        _ => false,
    };
    let start = theirs[after..].iter().position(is_new).map(|index| after + index);
    theirs.split_off(start.unwrap_or(theirs.len()))
}

fn without_preamble(replayed: &str) -> &str {
    let after = |(open, close): &(&str, &str)| {
        replayed.trim_start().strip_prefix(open)?.split_once(close).map(|(_, words)| words)
    };
    PREAMBLES.iter().find_map(after).unwrap_or(replayed)
}

/// Where the longest run of our last messages ends among theirs. The first of equal runs wins. An
/// agent replays attachments after the words, so a message of theirs need only begin as ours does.
fn known_turns(ours: &[&str], theirs: &[&str]) -> usize {
    let run_length = |missing: usize, end: usize| {
        let pairs = ours.iter().rev().skip(missing).zip(theirs[..end].iter().rev());
        pairs.take_while(|(ours, theirs)| theirs.starts_with(**ours)).count()
    };
    (0..=MAY_BE_MISSING)
        .flat_map(|missing| (0..=theirs.len()).map(move |end| (missing, end)))
        .min_by_key(|&(missing, end)| Reverse(run_length(missing, end)))
        .map_or(0, |(_, end)| end)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_compacted_start_and_a_lost_last_message_do_not_mislead() {
        assert_eq!(known_turns(&["a", "b", "c"], &["summary", "c", "new", "c"]), 2);
        assert_eq!(known_turns(&["a", "b", "lost"], &["a", "b and its file", "new"]), 2);
        assert_eq!(known_turns(&["a"], &["summary", "new"]), 0);
    }

    proptest! {
        #![proptest_config(sightline_test_support::seeded())]

        #[test]
        fn exactly_the_terminals_turns_are_new_however_the_words_repeat(
            ours in prop::collection::vec(prop::sample::select(&["yes", "no", "go on"][..]), 0..8),
            more in prop::collection::vec(prop::sample::select(&["yes", "no", "go on"][..]), 0..8),
        ) {
            prop_assert_eq!(known_turns(&ours, &[ours.clone(), more].concat()), ours.len());
        }
    }
}
