//! The `mcp.*` commands, for MCP servers.

use sightline_acp::ServerStatus;
use sightline_model::Result;

use crate::client::Client;

/// Starts each server for a moment, and returns its status.
pub async fn check_servers(client: &Client) -> Result<Vec<ServerStatus>> {
    client.host().launcher().server_statuses().await
}
