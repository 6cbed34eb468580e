//! The `viewer.*` commands, for the file viewer's tabs and unsaved edits.

use sightline_files::{Edits, FileTabs};
use sightline_model::{ProjectId, ProjectPath, Result};
use sightline_store as store;

use crate::client::Client;
use crate::workflows::edits;

pub async fn file_tabs(client: &Client, project: ProjectId) -> Result<FileTabs> {
    client.host().store().run(move |db| store::file_state::tabs(db, project)).await
}

/// Opens a tab for the file. Unless `keep` is set, the next file to be opened takes its place.
pub async fn open_file(
    client: &Client,
    project: ProjectId,
    path: ProjectPath,
    keep: bool,
) -> Result<FileTabs> {
    client
        .host()
        .store()
        .run(move |db| {
            store::file_state::open(db, project, &path, keep)?;
            store::file_state::tabs(db, project)
        })
        .await
}

pub async fn close_file(
    client: &Client,
    project: ProjectId,
    path: ProjectPath,
) -> Result<FileTabs> {
    client
        .host()
        .store()
        .run(move |db| {
            store::file_state::close(db, project, &path)?;
            store::file_state::tabs(db, project)
        })
        .await
}

/// Returns the file's unsaved edits.
pub async fn unsaved_edits(
    client: &Client,
    project: ProjectId,
    path: ProjectPath,
) -> Result<Option<Edits>> {
    edits::load(client.host(), project, path).await
}

/// Stores unsaved edits so that they outlive a crash, or with `None`, drops them.
pub async fn set_unsaved_edits(
    client: &Client,
    project: ProjectId,
    path: ProjectPath,
    edits: Option<Edits>,
) -> Result<()> {
    edits::store(client.host(), project, path, edits).await
}
