//! What a transcript is made of. These types are stored as JSON, so they only ever gain fields.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::ToolCall;
use crate::Problem;
use crate::context::ContextFile;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Entry {
    User {
        text: String,
        context_files: Vec<ContextFile>,
        /// The hidden block, exactly as it was sent.
        hidden: Option<String>,
    },
    /// Markdown.
    Reply {
        text: String,
    },
    /// Markdown.
    Thought {
        text: String,
    },
    Tool {
        call: Box<ToolCall>,
    },
    Notice {
        notice: Notice,
    },
    Failure {
        problem: Problem,
        stderr: String,
        /// The message never got through, and went back into the composer.
        returned: bool,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Notice {
    Stopped,
    NoReply,
    TokenLimit,
    StepLimit,
    Declined,
    /// The agent couldn't restore its session, and knows nothing of what is above.
    Forgotten,
    MayNotAsk,
    /// The agent sent an image or a sound.
    ContentNotShown,
}

/// A run of entries.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
pub struct Page {
    /// The position of the first.
    pub start: u32,
    pub entries: Vec<Entry>,
}
