//! The `project.*` commands, for projects.

use sightline_acp::Finding;
use sightline_model::{OsPath, ProjectId, Result};
use sightline_store as store;

use crate::client::Client;
use crate::workflows::projects;

/// Opens a folder as a project, and selects one of its chats.
pub async fn open_project(client: &Client, path: OsPath) -> Result<()> {
    projects::open(client, path).await
}

/// Points a project at the folder that it has moved to, and reopens the tabs that it lost.
pub async fn relocate_project(client: &Client, project: ProjectId, path: OsPath) -> Result<()> {
    projects::relocate(client, project, path).await
}

/// Lists the project's files for agents that the user has yet to trust.
pub async fn untrusted_findings(client: &Client, project: ProjectId) -> Result<Vec<Finding>> {
    let host = client.host();
    let project = host.project(project).await?;
    sightline_acp::trust::pending(host.store(), &project, &host.config().home).await
}

/// Trusts the findings with these ids, which the user was shown. Any other is still asked about.
pub async fn trust(client: &Client, project: ProjectId, findings: Vec<String>) -> Result<()> {
    client.host().store().run(move |db| store::projects::trust(db, project, &findings)).await?;
    client.host().threads().reload_rules();
    Ok(())
}
