//! The `mcp.*` commands, for MCP servers.

use std::collections::BTreeMap;

use sightline_acp::ServerStatus;
use sightline_mcp::auth::SignInState;
use sightline_model::{Error, Result};
use sightline_settings::{McpServerSettings, RemoteServer, Settings};
use sightline_support::blocking;

use crate::client::Client;
use crate::commands::link;

/// Starts each server for a moment, and returns its status.
pub async fn check_servers(client: &Client) -> Result<Vec<ServerStatus>> {
    client.host().launcher().authenticator().retry_keychain();
    client.host().launcher().server_statuses().await
}

/// Returns the state of the sign-in to each server, by the server's name.
pub async fn sign_in_states(client: &Client) -> Result<BTreeMap<String, SignInState>> {
    let authenticator = client.host().launcher().authenticator();
    let states = servers(client).await.into_iter().map(|(name, server)| {
        let state = match server {
            McpServerSettings::Remote(remote) => authenticator.state(&name, &remote),
            McpServerSettings::Local { .. } => SignInState::NotNeeded,
        };
        (name, state)
    });
    Ok(states.collect())
}

/// Signs in to a server in the client's browser. Returns once that has ended or been cancelled.
pub async fn sign_in(client: &Client, server: String) -> Result<()> {
    let remote = remote_server(client, &server).await?;
    let launcher = client.host().launcher();
    let environment = launcher.environment().await;
    let open = |page: url::Url| link::open_in_browser(client, page.into());
    let signing_in =
        launcher.authenticator().sign_in(&server, &remote, &environment, client.language(), open);
    client.host().lifetime().run_until_cancelled(signing_in).await.unwrap_or(Ok(()))
}

pub async fn cancel_sign_in(client: &Client, server: String) -> Result<()> {
    client.host().launcher().authenticator().cancel_sign_in(&server);
    Ok(())
}

/// Deletes a server's tokens, and revokes them. A server that has none is left as it is.
pub async fn sign_out(client: &Client, server: String) -> Result<()> {
    let remote = remote_server(client, &server).await?;
    let launcher = client.host().launcher();
    launcher.authenticator().sign_out(&server, &remote, &launcher.environment().await).await
}

async fn servers(client: &Client) -> BTreeMap<String, McpServerSettings> {
    let file = client.host().config().data.settings();
    blocking(move || Settings::load(&file)).await.servers
}

async fn remote_server(client: &Client, name: &str) -> Result<RemoteServer> {
    match servers(client).await.remove(name) {
        Some(McpServerSettings::Remote(remote)) => Ok(remote),
        _ => Err(Error::ServerNotRemote { server: name.to_owned() }),
    }
}
