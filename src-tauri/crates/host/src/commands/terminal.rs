//! The `terminal.*` commands, for terminal tabs.

use sightline_exec::{Scrollback, Size};
use sightline_model::{ProjectId, Result, ThreadId};
use sightline_threads::TerminalInput;

use crate::client::Client;
use crate::workflows::terminals;

/// Opens the agent's own terminal UI, or with no agent, the user's shell.
pub async fn new_terminal(
    client: &Client,
    project: ProjectId,
    agent: Option<String>,
) -> Result<ThreadId> {
    terminals::create(client, project, agent).await
}

/// Returns what the terminal has printed; the rest comes as events. With a size, this also starts it.
pub async fn follow_terminal(
    client: &Client,
    thread: ThreadId,
    start: Option<Size>,
) -> Result<Option<Scrollback>> {
    terminals::follow(client.host(), thread, start).await
}

pub async fn send_terminal_input(
    client: &Client,
    thread: ThreadId,
    input: TerminalInput,
) -> Result<()> {
    client.host().threads().feed_terminal(&thread, input);
    Ok(())
}
