//! The `session.*` commands, for the conversations that an agent has had outside Sightline.

use sightline_acp::trust;
use sightline_model::{ListedSession, ProjectId, Result, ThreadId};
use sightline_store as store;
use sightline_threads::Action;

use crate::client::Client;
use crate::workflows::tabs;

/// Lists the agent's sessions in the project that have no thread.
pub async fn importable_sessions(
    client: &Client,
    project: ProjectId,
    agent: String,
) -> Result<Vec<ListedSession>> {
    let host = client.host();
    let project = host.project(project).await?;
    trust::check(host.store(), &project, &host.config().home).await?;
    let mut sessions = host.launcher().list_sessions(&agent, project.root()).await?;
    let with_thread = host.store().run(store::threads::sessions).await?;
    let own = host.launcher().opened_sessions();
    sessions.retain(|session| !with_thread.contains(&session.id) && !own.contains(&session.id));
    Ok(sessions)
}

/// Opens a session in a tab, and starts its agent, which replays the conversation.
pub async fn import(
    client: &Client,
    project: ProjectId,
    agent: String,
    session: ListedSession,
) -> Result<ThreadId> {
    let import = move |db: &_| store::threads::import(db, project, agent, session);
    let thread = client.host().store().run(import).await?;
    tabs::select(client, thread.clone()).await?;
    client.act(&thread, Action::Wake).await?;
    Ok(thread)
}
