//! A message as a complete value: what the composer held at the moment of sending.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::attachment::Attachment;
use super::chips::{Chips, ContextFile};
use crate::error::{Error, Result};
use crate::ids::{DeviceId, ProcessId};
use crate::paths::ProjectPath;

const MAX_CHARACTERS: usize = 1_000_000;
/// The agents' commands after which the model no longer has the earlier messages word for word.
const FORGETTING_COMMANDS: [&str; 6] =
    ["compact", "compress", "summarize", "clear", "new", "reset"];

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Message {
    pub text: String,
    pub chips: Chips,
    pub attachments: Vec<Attachment>,
    pub sight: ViewCapture,
    /// The device that the message was written on. The view is sent only if that device still
    /// shares its view.
    #[ts(skip)]
    pub device: DeviceId,
}

/// A message that waits for the running turn to end.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct QueuedMessage {
    pub id: String,
    pub message: Message,
}

/// What was captured of the screen when a message was written.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ViewCapture {
    /// The message didn't come from a screen.
    #[default]
    Nothing,
    /// View sharing was turned off.
    EyeOff,
    Seen(View),
}

impl Message {
    /// Returns the chips as a sent message records them.
    pub fn context_files(&self) -> Vec<ContextFile> {
        self.chips.as_slice().iter().map(ContextFile::from).collect()
    }

    /// Whether the message is a command that compacts or clears the agent's context.
    pub fn makes_agent_forget(&self) -> bool {
        slash_command_name(&self.text).is_some_and(|name| FORGETTING_COMMANDS.contains(&name))
    }
}

/// Fails if a message's text is blank or too long.
pub fn check_message_text(text: &str) -> Result<()> {
    if text.trim().is_empty() {
        return Err(Error::MessageEmpty);
    }
    if text.chars().count() > MAX_CHARACTERS {
        return Err(Error::MessageTooLong { limit: MAX_CHARACTERS });
    }
    Ok(())
}

/// Whether a message is a slash command, which agents recognise only as a prompt's sole block.
pub fn is_slash_command(text: &str) -> bool {
    slash_command_name(text).is_some()
}

fn slash_command_name(text: &str) -> Option<&str> {
    let name = text.split(char::is_whitespace).next()?.strip_prefix('/')?;
    let is_name =
        !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "-_:$".contains(c));
    is_name.then_some(name)
}

/// One fact about the screen, in English.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ViewField {
    pub label: String,
    pub value: String,
    /// The file that the value was taken from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub source: Option<ProjectPath>,
    /// The process from whose log the value was taken.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub process: Option<ProcessId>,
}

/// What the user was looking at, cleaned so that it may be stored and sent.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct View {
    pub pairs: Vec<ViewField>,
    /// The file of each value that was withheld.
    pub withheld: Vec<String>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_at_the_start_of_a_message_is_no_slash_command() {
        for command in ["/compact", "/review the cart", "/git:commit\nnow"] {
            assert!(is_slash_command(command), "{command}");
        }
        for text in ["/usr/bin/env is missing", "/ is full", "see /help", "/a.txt", "// why?"] {
            assert!(!is_slash_command(text), "{text}");
        }
    }
}
