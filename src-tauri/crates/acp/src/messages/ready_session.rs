//! What is known of an agent and its session once the session can take a prompt.

use sightline_model::{AcceptedAttachments, Choice, Error};

use crate::messages::modes::Modes;

#[derive(Debug, Clone)]
pub struct ReadySession {
    pub agent_id: String,
    pub agent_name: String,
    pub built_in: bool,
    /// The agent's id for the session.
    pub session: String,
    pub modes: Modes,
    pub choices: Vec<Choice>,
    pub accepts: AcceptedAttachments,
    /// The agent has modes, and none of them is the user's choice or is known to ask for permission.
    pub may_not_ask: bool,
    /// A later process can resume or load the session.
    pub can_restore: bool,
    /// The agent offers `session/delete`.
    pub can_delete: bool,
    /// The agent has just replayed the whole conversation.
    pub replayed: bool,
    /// The id of each of the user's choices that could not be applied, with the reason.
    pub choices_failed: Vec<(String, Error)>,
}

impl ReadySession {
    /// Describes a session that has no modes, choices or optional capabilities.
    pub fn new(agent_id: &str, agent_name: &str, session: &str) -> Self {
        Self {
            agent_id: agent_id.to_owned(),
            agent_name: agent_name.to_owned(),
            built_in: false,
            session: session.to_owned(),
            modes: Modes::default(),
            choices: Vec::new(),
            accepts: AcceptedAttachments { agent: agent_name.to_owned(), kinds: Vec::new() },
            may_not_ask: false,
            can_restore: false,
            can_delete: false,
            replayed: false,
            choices_failed: Vec::new(),
        }
    }
}
