//! The `queue.*` commands, for the messages that wait for a turn to end.

use sightline_model::{Result, ThreadId};
use sightline_prompt::HiddenBlock;
use sightline_threads::{Action, QueueEdit, Unsent};

use crate::client::Client;

pub async fn edit_queued(
    client: &Client,
    thread: ThreadId,
    id: String,
    edit: QueueEdit,
) -> Result<()> {
    client.act(&thread, Action::EditQueued(id, edit)).await
}

pub async fn resume_queue(client: &Client, thread: ThreadId) -> Result<()> {
    client.act(&thread, Action::ResumeQueue).await
}

/// Returns the hidden block that a queued message would be sent with.
pub async fn preview_queued(client: &Client, thread: ThreadId, id: String) -> Result<HiddenBlock> {
    client.host().threads().preview(&client.caller(), &thread, Unsent::Queued(id)).await
}
