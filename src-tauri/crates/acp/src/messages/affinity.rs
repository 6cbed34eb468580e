//! The built-in agent's request for the tools that belong to the chat's object.

use sightline_mcp::Affinity;

use crate::messages::reply::Reply;

/// A request for the chat's affinity. Dropping it answers that the chat has none.
pub struct AffinityRequest {
    reply: Reply<Option<Affinity>>,
}

impl AffinityRequest {
    pub fn new(on_reply: impl FnOnce(Option<Affinity>) + Send + 'static) -> Self {
        Self { reply: Reply::new(None, on_reply) }
    }

    pub fn answer(mut self, affinity: Option<Affinity>) {
        self.reply.set(affinity);
    }
}
