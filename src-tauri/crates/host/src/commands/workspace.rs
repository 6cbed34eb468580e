//! The `workspace.*` commands, for the open tabs and projects.

use sightline_model::{OsPath, Result};
use sightline_protocol::Workspace;
use sightline_store as store;

use crate::client::Client;

const MAX_RECENT_PROJECTS: u32 = 8;

/// Returns the open tabs and projects, with this device's selection.
pub async fn workspace(client: &Client) -> Result<Workspace> {
    let warnings = client.host().warnings().shown();
    let device = client.device().clone();
    let read = move |db: &_| {
        let selected = store::tabs::last_selected(db, device.id(), None, |_| true)?;
        let selection = store::tabs::selection(db, device.id())?;
        let recent = store::projects::recent(db, MAX_RECENT_PROJECTS)?;
        let tabs = store::tabs::all(db)?;
        let can_reopen = store::tabs::last_closed(db)?.is_some();
        let links = device.links();
        Ok(Workspace {
            tabs,
            project: selected.as_ref().map(|tab| &tab.project).or(recent.first()).cloned(),
            selected: selected.map(|tab| tab.id),
            selection,
            recent,
            warnings,
            can_reopen,
            by_link: selection > 0 && selection == links.selection,
            linked_folder: links.waiting.as_ref().and_then(|link| link.project.clone()).map(OsPath),
        })
    };
    client.host().store().run(read).await
}
