//! Opens terminal tabs, and closes one whose program can't start.

use sightline_exec::{Scrollback, Size};
use sightline_model::{Error, ProjectId, Result, ThreadId, ThreadKind};
use sightline_store as store;
use sightline_threads::Action;

use crate::client::Client;
use crate::host::Host;
use crate::workflows::tabs;

/// Creates and selects a terminal with the agent's own terminal UI, or with no agent, the user's shell.
pub async fn create(
    client: &Client,
    project: ProjectId,
    agent: Option<String>,
) -> Result<ThreadId> {
    let store = client.host().store();
    let (kind, title) = match agent {
        Some(_) => (ThreadKind::Terminal, None),
        None => (ThreadKind::Shell, Some(client.language().translate("terminal-title", &[]))),
    };
    let thread =
        store.run(move |db| store::threads::create(db, project, kind, agent, title)).await?;
    if let Err(error) = tabs::select(client, thread.clone()).await {
        let unused = [thread.clone()];
        let delete = store.run(move |db| store::threads::delete_if_blank(db, &thread, &[kind]));
        client.host().threads().while_closed(&unused, delete).await?;
        return Err(error);
    }
    Ok(thread)
}

/// Signs in to an agent. A method that needs a terminal gets a tab in `project`.
pub async fn sign_in(
    client: &Client,
    project: ProjectId,
    agent: String,
    method: String,
    key: Option<String>,
) -> Result<()> {
    let host = client.host();
    let Some(terminal) =
        host.roster().sign_in_method(&agent, &method).ok_or(Error::SignInGone)?.terminal
    else {
        host.roster().sign_in(&agent, &method, key).await;
        return Ok(());
    };
    let (described, _) = host.launcher().describe(Some(&agent)).await?;
    let title = client.language().translate("sign-in-title", &[("agent", &described.name)]);
    let create = move |db: &_| {
        store::threads::create(db, project, ThreadKind::Shell, Some(agent), Some(title))
    };
    let thread = host.store().run(create).await?;
    client.act(&thread, Action::SetVariables(terminal.env)).await?;
    let command = [vec![described.command], terminal.args].concat();
    let device = client.device_id();
    host.change_workspace(move |db| {
        store::tabs::select(db, &device, &thread)?;
        store::tabs::set_command(db, &thread, Some(command))
    })
    .await
}

/// Returns what a terminal has printed. With a size, its program is started unless it is running.
/// If that fails, the tab is closed with a warning and the result is `None`.
pub async fn follow(
    host: &Host,
    thread: ThreadId,
    start: Option<Size>,
) -> Result<Option<Scrollback>> {
    let error = match host.threads().follow_terminal(&thread, start).await {
        Ok(scrollback) => return Ok(scrollback),
        Err(error @ (Error::StorageFailed { .. } | Error::DatabaseDamaged { .. })) => {
            return Err(error);
        }
        Err(error) => error,
    };
    let failed = [thread.clone()];
    let close_tab = host.store().run(move |db| {
        store::tabs::forget(db, &thread)?;
        store::threads::summary(db, &thread)
    });
    let summary = host.threads().while_closed(&failed, close_tab).await?;
    host.warnings().add(error, Some(summary));
    Ok(None)
}
