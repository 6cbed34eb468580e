//! The `app.*` commands, for the app as a whole.

use sightline_model::Result;
use sightline_protocol::{About, AddedCommand};

use crate::client::Client;
use crate::workflows::{diagnostics, path_script};

pub async fn about(client: &Client) -> Result<About> {
    diagnostics::about(client).await
}

/// Writes a script that makes `sightline` a command in a terminal.
pub async fn add_to_path(client: &Client) -> Result<AddedCommand> {
    path_script::install(client.host()).await
}

/// Ends the client's app. On the desktop, the host shuts down with it.
pub async fn quit(client: &Client) -> Result<()> {
    client.services().quit();
    Ok(())
}
