//! The slash commands that an agent offers.

use agent_client_protocol::v1::schema::{AvailableCommand, AvailableCommandInput};
use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct SlashCommand {
    /// The command's name, without the slash.
    pub name: String,
    pub description: String,
    /// A hint of what to type after the command.
    pub hint: Option<String>,
}

impl From<AvailableCommand> for SlashCommand {
    fn from(command: AvailableCommand) -> Self {
        let hint = match command.input {
            Some(AvailableCommandInput::Unstructured(input)) => Some(input.hint),
            _ => None,
        };
        Self { name: command.name, description: command.description, hint }
    }
}
