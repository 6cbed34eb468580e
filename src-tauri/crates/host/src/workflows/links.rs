//! Follows `sightline:` links, on the device where they were opened.

use sightline_guard::ChatLink;
use sightline_model::{OsPath, Result};
use sightline_protocol::Event;
use sightline_store as store;

use crate::client::Client;
use crate::workflows::{projects, tabs};

/// Opens a chat with the link's context. If its folder isn't a project yet, or it names none and no
/// project is open, the link waits for the user instead.
pub async fn follow(client: &Client, link: &str) -> Result<()> {
    let host = client.host();
    let link = ChatLink::parse(link, &host.config().home)?;
    let project = match link.project.clone() {
        Some(path) => host.store().run(move |db| store::projects::find(db, &path)).await?,
        None => tabs::selected_project(client).await?.map(|project| project.id),
    };
    if let Some(project) = project {
        return tabs::create_linked_chat(client, project, link.subject).await;
    }
    client.device().links().waiting = Some(link);
    host.clients().emit_to_device(client.device().id(), &Event::Workspace);
    Ok(())
}

/// Follows or drops the waiting link, if `folder` is still the one that it wants to open.
pub async fn answer(client: &Client, folder: OsPath, open: bool) -> Result<()> {
    let device = client.device();
    let link = device.links().waiting.take_if(|link| link.project.as_ref() == Some(&folder.0));
    client.host().clients().emit_to_device(device.id(), &Event::Workspace);
    match link {
        Some(link) if open => projects::open_with_subject(client, folder, Some(link.subject)).await,
        _ => Ok(()),
    }
}
