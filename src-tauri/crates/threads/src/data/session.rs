//! The conversation as the agent knows it, and what the agent has yet to be told.

use sightline_model::{AgentSession, SentContext, ThreadRecord};
use sightline_support::now;

const MAX_NOTES: usize = 20;

#[derive(Default)]
pub(crate) struct SessionState {
    /// `None` until an agent has received a message.
    stored: Option<AgentSession>,
    /// Notes for the agent, such as "the user undid these files", sent with the next message.
    notes: Vec<String>,
    /// When the thread went to a terminal, until the chat has caught up.
    in_terminal_since: Option<i64>,
}

impl SessionState {
    pub fn from_record(record: &ThreadRecord) -> Self {
        Self {
            stored: record.session.clone(),
            notes: record.notes.clone(),
            in_terminal_since: record.in_terminal_since,
        }
    }

    pub fn stored(&self) -> Option<&AgentSession> {
        self.stored.as_ref()
    }

    /// The agent's own id for the session.
    pub fn id(&self) -> Option<&str> {
        self.stored.as_ref().map(|session| session.id.as_str())
    }

    /// Whether an agent has received a message, so that the thread stays with that agent.
    pub fn has_begun(&self) -> bool {
        self.stored.is_some()
    }

    pub fn sent_context(&self) -> SentContext {
        self.stored.as_ref().map(|session| session.sent_context.clone()).unwrap_or_default()
    }

    /// Takes up a session that began outside the chat, unless the thread has one.
    pub fn adopt(&mut self, id: String) {
        self.stored.get_or_insert(AgentSession { id, sent_context: SentContext::default() });
    }

    pub fn clear(&mut self) {
        self.stored = None;
    }

    /// Notes that `session` has received a message, and these notes with it.
    pub fn confirm_delivery(&mut self, session: AgentSession, notes: &[String]) {
        self.notes.retain(|note| !notes.contains(note));
        self.stored = Some(session);
    }

    /// Notes that the model may have lost the last view, so that the next one is sent in full.
    pub fn forget_view(&mut self) {
        if let Some(session) = &mut self.stored {
            session.sent_context.reset_after_compaction();
        }
    }

    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Keeps a note for the next message. A conversation that hasn't begun needs none.
    pub fn add_note(&mut self, note: String) {
        if self.has_begun() {
            self.remove_note(&note);
            self.notes.push(note);
            self.notes.drain(..self.notes.len().saturating_sub(MAX_NOTES));
        }
    }

    pub fn remove_note(&mut self, note: &str) {
        self.notes.retain(|kept| kept != note);
    }

    pub fn in_terminal_since(&self) -> Option<i64> {
        self.in_terminal_since
    }

    pub fn mark_in_terminal(&mut self) {
        self.in_terminal_since.get_or_insert_with(now);
    }

    pub fn mark_caught_up(&mut self) {
        self.in_terminal_since = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_wait_for_a_session_and_only_the_delivered_ones_go() {
        let mut session = SessionState::default();
        session.add_note("too early".into());
        session.adopt("s".into());
        for note in ["a", "b", "a"] {
            session.add_note(note.into());
        }
        assert_eq!(session.notes(), ["b", "a"]);

        let stored = AgentSession { id: "s".into(), sent_context: SentContext::default() };
        session.confirm_delivery(stored, &["b".into()]);

        assert_eq!(session.notes(), ["a"]);
    }
}
