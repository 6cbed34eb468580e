//! The `folder.*` commands, for the folders of the file tree.

use std::sync::Arc;

use sightline_files::{Listing, listing};
use sightline_model::{ProjectId, ProjectPath, Result};
use sightline_protocol::Event;
use sightline_store as store;

use crate::client::Client;

pub async fn list_folder(
    client: &Client,
    project: ProjectId,
    folder: ProjectPath,
) -> Result<Listing> {
    client.host().in_project(project, move |root| listing::list(root, &folder)).await
}

pub async fn expanded_folders(client: &Client, project: ProjectId) -> Result<Vec<ProjectPath>> {
    client.host().store().run(move |db| store::file_state::expanded(db, project)).await
}

pub async fn set_expanded(
    client: &Client,
    project: ProjectId,
    folder: ProjectPath,
    expanded: bool,
) -> Result<()> {
    client
        .host()
        .store()
        .run(move |db| store::file_state::set_expanded(db, project, &folder, expanded))
        .await
}

/// Replaces whatever this client watched, in any project. A file stands for the folder that it is in.
pub async fn watch_folders(
    client: &Client,
    project: ProjectId,
    folders: Vec<ProjectPath>,
) -> Result<()> {
    let handle = client.handle().clone();
    let new_watcher = client.host().config().new_watcher;
    // The client owns the watch, so a strong reference here would keep both alive for good.
    let owner = Arc::downgrade(&handle);
    let on_change = move |relist| {
        if let Some(owner) = owner.upgrade() {
            owner.emit(&Event::Files { project, relist });
        }
    };
    let watch = move |root: &_| handle.project_view().watch(root, folders, new_watcher, on_change);
    client.host().in_project(project, watch).await
}
