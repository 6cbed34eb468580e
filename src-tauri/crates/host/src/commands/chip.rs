//! The `chip.*` commands, for the paths that go with a chat's next message.

use sightline_model::{Chip, EntryKind, ProjectId, ProjectPath, Result, ThreadId};
use sightline_threads::Action;

use crate::client::Client;
use crate::workflows::context;

/// Adds a path to one of the project's chats or terminals. The agent reads the file, not the host.
pub async fn add_to_context(
    client: &Client,
    project: ProjectId,
    path: ProjectPath,
    kind: EntryKind,
) -> Result<()> {
    context::add_chip(client, project, Chip::new(path, kind)?).await
}

pub async fn remove_chip(client: &Client, thread: ThreadId, path: ProjectPath) -> Result<()> {
    client.act(&thread, Action::RemoveChip(path)).await
}

pub async fn pin_chip(
    client: &Client,
    thread: ThreadId,
    path: ProjectPath,
    pinned: bool,
) -> Result<()> {
    client.act(&thread, Action::Pin(path, pinned)).await
}
