//! What a parent's actor tells a sub-agent's.

use agent_client_protocol::v1::schema::SessionUpdate;
use sightline_model::{Error, ToolCall};

pub(crate) enum SubagentEvent {
    Update(Box<SessionUpdate>),
    /// A rule has let this call through, so it got no card in the parent's chat.
    CallAllowed(Box<ToolCall>),
    Titled(String),
    Working,
    Waiting,
    Finished,
    Stopped,
    Failed(Error),
    /// The parent's agent has gone, and the sub-agent with it.
    Interrupted,
}
