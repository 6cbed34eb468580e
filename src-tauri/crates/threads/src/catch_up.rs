//! Back from a terminal: the agent replays its conversation, and the chat takes what it lacks.

use std::collections::HashMap;

use agent_client_protocol::v1::schema::{
    ContentBlock, ContentChunk, MessageId, SessionId, SessionUpdate,
};
use sightline_acp::{PREAMBLES, Ready};
use sightline_mask::mask;
use sightline_model::{Entry, Notice, Page, Sent, Session, Told, is_slash_command, title_from};
use sightline_prompt::without_hidden;
use sightline_store as store;

use crate::task::Thread;
use crate::transcript::Transcript;

/// So many of the chat's last messages are looked for in the replay.
const COMPARED: u32 = 50;
/// So many of them, at the very end, may never have reached the agent.
const MAY_BE_MISSING: usize = 3;

/// By session, because sub-agents are replayed too.
#[derive(Default)]
pub(crate) struct Replay(HashMap<SessionId, (Transcript, Option<MessageId>)>);

impl Thread {
    pub(crate) fn note_replayed(&mut self, session: SessionId, update: SessionUpdate) {
        let Some(link) = self.link.as_mut().filter(|_| self.record.away_since.is_some()) else {
            return;
        };
        let (told, message) = link
            .replay
            .0
            .entry(session)
            .or_insert_with(|| (Transcript::new(Page::default()), None));
        let root = self.record.project.root();
        match update {
            SessionUpdate::UserMessageChunk(ContentChunk {
                content: ContentBlock::Text(more),
                message_id,
                ..
            }) => {
                let continues = std::mem::replace(message, message_id.clone()) == message_id;
                match told.edit(told.len().saturating_sub(1)) {
                    Some(Entry::User(sent)) if continues => sent.text.push_str(&more.text),
                    _ => {
                        told.push(Entry::User(Box::new(Sent {
                            text: more.text,
                            ..Sent::default()
                        })));
                    }
                }
            }
            SessionUpdate::AgentMessageChunk(chunk) => told.stream(chunk, false),
            SessionUpdate::AgentThoughtChunk(chunk) => told.stream(chunk, true),
            SessionUpdate::ToolCall(call) => {
                told.report_call(call.into(), root, |it| it.is_open());
            }
            SessionUpdate::ToolCallUpdate(change) => _ = told.report_call(change, root, |_| true),
            _ => {}
        }
    }

    pub(crate) async fn catch_up(&mut self, ready: &Ready) {
        let Some(link) = self.link.as_mut().filter(|_| self.record.away_since.is_some()) else {
            return;
        };
        let replay =
            std::mem::take(&mut link.replay).0.remove(&SessionId::new(ready.session.clone()));
        let id = self.record.id.clone();
        let read = move |db: &_| store::entries::messages(db, &id, COMPARED);
        let Ok(mut ours) = self.services.store.run(read).await else { return };
        // A message that was sent meanwhile waits for this, and comes after it.
        let waiting =
            self.turn.as_ref().and_then(|turn| self.transcript.take_from(turn.position).pop());
        ours.drain(..usize::from(waiting.is_some()).min(ours.len()));
        ours.reverse();
        // A replayed message can hold files and a command's output, so both sides are masked.
        let ours: Vec<_> = ours.iter().map(|text| mask(text).into_owned()).collect();

        if ready.replayed {
            let theirs = replay.map(|(mut told, _)| {
                told.cancel_what_is_open(|_| false);
                told.take_from(0)
            });
            self.adopt(ready.session.clone(), unknown_part(&ours, theirs.unwrap_or_default()));
        } else {
            // An import that failed leaves its conversation free to be imported again.
            self.record.session.take_if(|it| ours.is_empty() && it.id != ready.session);
            self.transcript.notice(Notice::TerminalUntold);
        }
        self.record.away_since = None;
        self.forget_view();
        if let (Some(turn), Some(message)) = (&mut self.turn, waiting) {
            turn.position = self.transcript.push(message);
        }
    }

    fn adopt(&mut self, session: String, entries: Vec<Entry>) {
        self.record.session.get_or_insert(Session { id: session, told: Told::default() });
        if let Some(Entry::User(first)) = entries.first() {
            self.record.title = self.record.title.take().or_else(|| title_from(&first.text));
            self.transcript.notice(Notice::FromTerminal);
        }
        for entry in entries {
            self.transcript.push(entry);
        }
    }
}

/// The turns of `theirs` that come after the last of `ours`, without any hidden block.
fn unknown_part(ours: &[String], mut theirs: Vec<Entry>) -> Vec<Entry> {
    theirs.retain_mut(|entry| {
        let Entry::User(sent) = entry else { return true };
        sent.text = mask(&without_hidden(without_preamble(&sent.text))).into_owned();
        !sent.text.is_empty()
    });
    let turns = theirs.iter().enumerate().filter_map(|(at, entry)| match entry {
        Entry::User(sent) if !is_slash_command(&sent.text) => Some((at, sent.text.as_str())),
        _ => None,
    });
    let (starts, texts): (Vec<_>, Vec<_>) = turns.unzip();
    let (commands, ours): (Vec<_>, Vec<_>) =
        ours.iter().map(|it| it.trim()).partition(|it| is_slash_command(it));
    let after = known_turns(&ours, &texts).checked_sub(1).map_or(0, |last| starts[last] + 1);
    // Some agents replay a command and some don't, so those aren't counted, only looked for.
    let is_new = |entry: &Entry| matches!(entry, Entry::User(sent) if !commands.contains(&sent.text.as_str()));
    let start = theirs[after..].iter().position(is_new).map(|at| after + at);
    theirs.split_off(start.unwrap_or(theirs.len()))
}

fn without_preamble(replayed: &str) -> &str {
    let after = |(open, close): &(&str, &str)| {
        replayed.trim_start().strip_prefix(open)?.split_once(close).map(|(_, words)| words)
    };
    PREAMBLES.iter().find_map(after).unwrap_or(replayed)
}

/// Where the longest run of our last messages ends among theirs; of equal ones, the first. An agent
/// replays attachments after the words, so theirs need only begin as ours.
fn known_turns(ours: &[&str], theirs: &[&str]) -> usize {
    let run = |missing: usize, end: usize| {
        let pairs = ours.iter().rev().skip(missing).zip(theirs[..end].iter().rev());
        pairs.take_while(|(ours, theirs)| theirs.starts_with(**ours)).count()
    };
    let places =
        (0..=MAY_BE_MISSING).flat_map(|missing| (0..=theirs.len()).map(move |end| (missing, end)));
    places
        .min_by_key(|&(missing, end)| std::cmp::Reverse(run(missing, end)))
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
