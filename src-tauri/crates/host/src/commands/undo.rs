//! The `undo.*` commands, for undoing turns.

use sightline_model::{ChangeRecordId, ProjectId, Result, ThreadId};
use sightline_undo::{UndoChoice, UndoPlan};

use crate::client::Client;
use crate::workflows::review;

/// Says what undoing the records would do, and changes nothing.
pub async fn plan_undo(
    client: &Client,
    project: ProjectId,
    records: Vec<ChangeRecordId>,
) -> Result<UndoPlan> {
    let root = review::records_root(client.host(), &records, project).await?;
    client.host().history().run(move |history| history.preview(&root, &records)).await
}

/// Undoes all of the picked files, or none. Returns how many of them were changed on disk.
pub async fn undo(
    client: &Client,
    project: ProjectId,
    thread: Option<ThreadId>,
    records: Vec<ChangeRecordId>,
    picks: Vec<UndoChoice>,
) -> Result<usize> {
    review::undo(client.host(), project, thread, records, picks).await
}
