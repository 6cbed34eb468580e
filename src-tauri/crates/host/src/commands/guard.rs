//! The `guard.*` commands, for a project's guardrails.

use sightline_guard::ProjectFile;
use sightline_model::{Error, GuardMode, ProjectId, Result};
use sightline_store as store;

use crate::client::Client;

pub async fn set_guard_mode(client: &Client, project: ProjectId, mode: GuardMode) -> Result<()> {
    client.host().store().run(move |db| store::guardrails::set_mode(db, project, mode)).await?;
    client.host().threads().reload_rules();
    Ok(())
}

/// Accepts what the project's file loosens, if the file still has the version that was shown.
pub async fn accept_rules(client: &Client, project: ProjectId, version: String) -> Result<()> {
    let host = client.host();
    let accepted = match host.in_project(project, ProjectFile::read).await {
        Ok(file) if file.version == version => {
            host.store()
                .run(move |db| store::guardrails::set_policy(db, project, &file.policy))
                .await
        }
        _ => Err(Error::RulesChanged),
    };
    host.threads().reload_rules();
    accepted
}

/// Has every open thread read its rules again, since another program may have edited them.
pub async fn reload_rules(client: &Client) -> Result<()> {
    client.host().threads().reload_rules();
    Ok(())
}
