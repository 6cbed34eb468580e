//! What a chat is about: an object somewhere else, and the environment that it is in.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ThreadSubject {
    pub context: Option<ChatContext>,
    /// The environment that the user selected.
    pub environment: Option<String>,
    /// Whether the selected environment or the context's was production when the project's rules
    /// were last read.
    pub production: bool,
    /// The names of a link's malformed parts, until the user has seen them.
    pub left_out: Vec<String>,
}

/// The object that a `sightline://` link opened the chat for.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ChatContext {
    pub object_type: Option<String>,
    pub object_id: Option<String>,
    pub object_name: Option<String>,
    pub env_id: Option<String>,
    pub route: Option<String>,
    pub context_version: u32,
}

impl ThreadSubject {
    /// Returns the selected environment, then the context's.
    pub fn environments(&self) -> impl DoubleEndedIterator<Item = &String> {
        self.environment.iter().chain(self.context.iter().flat_map(|context| &context.env_id))
    }
}
