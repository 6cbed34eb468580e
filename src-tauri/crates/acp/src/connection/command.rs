//! What a thread can tell its agent to do.

use agent_client_protocol::v1::schema::{ContentBlock, SessionId};
use sightline_model::Choice;

pub enum AgentCommand {
    Prompt(Vec<ContentBlock>),
    /// Cancels the turn, or the prompt if it hasn't been sent yet.
    Cancel,
    CancelSubagent(SessionId),
    SetMode(String),
    /// Sets the choice `id` to `value`.
    Choose {
        id: String,
        value: String,
        /// All the choices as they stand before this one is made.
        choices: Vec<Choice>,
    },
}
