//! Opens a folder as a project, and follows a project whose folder has moved.

use std::path::Path;

use sightline_files::picker;
use sightline_model::{OsPath, ProjectId, Result, ThreadSubject};
use sightline_store as store;
use sightline_support::blocking;

use crate::client::Client;
use crate::host::Host;
use crate::workflows::tabs;

/// Opens a project and selects one of its chats. A link that was waiting for any project gets its chat.
pub async fn open(client: &Client, path: OsPath) -> Result<()> {
    let link = client.device().links().waiting.take_if(|link| link.project.is_none());
    open_with_subject(client, path, link.map(|link| link.subject)).await
}

/// Opens a project. With a link's subject, the selected chat is a new one about that subject.
pub async fn open_with_subject(
    client: &Client,
    path: OsPath,
    subject: Option<ThreadSubject>,
) -> Result<()> {
    let root = blocking(move || picker::project_folder(&path.0)).await?;
    let project = client.host().store().run(move |db| store::projects::open(db, root)).await?.id;
    match subject {
        Some(subject) => tabs::create_linked_chat(client, project, subject).await,
        None => tabs::select_project_chat(client, project).await.map(drop),
    }
}

/// Points a project at the folder that it has moved to, and reopens the tabs that it lost.
pub async fn relocate(client: &Client, project: ProjectId, path: OsPath) -> Result<()> {
    let host = client.host();
    let new_root = blocking(move || picker::project_folder(&path.0)).await?;
    let old_root = host.project_root(project).await?;
    let threads = host.store().run(move |db| store::threads::of_project(db, project)).await?;
    release_folder(host, &old_root);
    let moved = threads.clone();
    let relocate = host.change_workspace(move |db| {
        store::projects::relocate(db, project, new_root)?;
        for thread in &moved {
            store::tabs::refresh(db, thread)?;
        }
        Ok(())
    });
    host.threads().while_closed(&threads, relocate).await?;
    tabs::reopen_warned(client, |warning| {
        warning.missing.as_ref().is_some_and(|missing| missing.id == project)
    })
    .await
}

/// Ends every client's watch and index of the project at `root`.
pub fn release_folder(host: &Host, root: &Path) {
    for client in host.clients().all() {
        client.project_view().release(root);
    }
}
