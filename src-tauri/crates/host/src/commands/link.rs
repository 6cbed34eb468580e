//! The `link.*` commands, for `sightline:` links and web links.

use sightline_model::{OsPath, Result, parse_web_address};
use sightline_support::blocking;

use crate::client::Client;
use crate::workflows::links;

/// Opens a chat with a `sightline:` link's context, or has the link wait for the user.
pub async fn follow_link(client: &Client, link: String) -> Result<()> {
    links::follow(client, &link).await
}

/// Says whether the waiting link may open `folder`, which is the one that the user was asked about.
pub async fn answer_link(client: &Client, folder: OsPath, open: bool) -> Result<()> {
    links::answer(client, folder, open).await
}

/// Opens a web address in the client's browser.
pub async fn open_in_browser(client: &Client, address: String) -> Result<()> {
    let url = parse_web_address(&address)?;
    let services = client.services();
    blocking(move || services.open_in_browser(url.as_str())).await
}
