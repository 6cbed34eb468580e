//! The `warning.*` commands, for the warnings about closed tabs and damaged data.

use sightline_model::Result;

use crate::client::Client;
use crate::workflows::tabs;

pub async fn dismiss_warning(client: &Client, id: u32) -> Result<()> {
    client.host().warnings().dismiss(id);
    Ok(())
}

/// Reopens the tabs that the warning is about.
pub async fn reopen_warned_tabs(client: &Client, id: u32) -> Result<()> {
    tabs::reopen_warned(client, |warning| warning.id == id).await
}
