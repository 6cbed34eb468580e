//! The `grant.*` commands, for the standing permissions that the user has given.

use sightline_model::{Grant, Result};
use sightline_protocol::Event;
use sightline_store as store;

use crate::client::Client;

pub async fn grants(client: &Client) -> Result<Vec<Grant>> {
    client.host().store().run(|db| store::guardrails::grants(db, None)).await
}

pub async fn revoke(client: &Client, grant: i64) -> Result<()> {
    client.host().store().run(move |db| store::guardrails::revoke(db, grant)).await?;
    client.host().threads().reload_rules();
    client.host().clients().broadcast(&Event::Approvals);
    Ok(())
}
