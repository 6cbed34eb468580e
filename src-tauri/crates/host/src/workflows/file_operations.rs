//! Moves, trashes and copies a project's files for the user.
//!
//! The undo history is told of each change, so that a turn that runs meanwhile isn't credited with it.

use std::path::PathBuf;

use sightline_files::{Move, copy, operations, outermost};
use sightline_model::{Error, OsPath, ProjectId, ProjectPath, Result};
use sightline_store::file_state;
use sightline_support::blocking;
use tokio_util::sync::CancellationToken;

use crate::client::Client;
use crate::host::Host;

/// Makes one move, and takes the file's tab and unsaved edits along. Returns the new path.
pub async fn apply_move(host: &Host, project: ProjectId, step: Move) -> Result<ProjectPath> {
    let root = host.project_root(project).await?;
    let touched = vec![step.from.join_to(&root), step.to.join_to(&root)];
    let make = blocking(move || step.execute().map(|()| step));
    let Move { from, to, .. } = host.history().attribute_to_user(touched, make).await?;
    host.store().run(move |db| file_state::relocate(db, project, &from, &to).map(|()| to)).await
}

pub async fn move_into(
    client: &Client,
    project: ProjectId,
    paths: Vec<ProjectPath>,
    folder: ProjectPath,
) -> Result<()> {
    let host = client.host();
    let cancel = client.jobs().copying.token();
    let plan = move |root: &_| operations::plan_moves(root, paths, &folder);
    for step in host.in_project(project, plan).await? {
        check_not_cancelled(&cancel)?;
        apply_move(host, project, step).await?;
    }
    Ok(())
}

pub async fn trash(client: &Client, project: ProjectId, paths: Vec<ProjectPath>) -> Result<()> {
    let host = client.host();
    let cancel = client.jobs().copying.token();
    for path in outermost(paths) {
        check_not_cancelled(&cancel)?;
        let touched = vec![path.join_to(&host.project_root(project).await?)];
        let services = host.services().clone();
        let trashed = path.clone();
        let trash =
            host.in_project(project, move |root| services.trash(&trashed.resolve_entry(root)?));
        host.history().attribute_to_user(touched, trash).await?;
        host.store().run(move |db| file_state::forget(db, project, &path)).await?;
    }
    Ok(())
}

/// Copies each source into `folder`, even if another fails. Returns the names of the copies.
pub async fn copy_into(
    client: &Client,
    sources: Vec<PathBuf>,
    folder: PathBuf,
) -> Result<Vec<OsPath>> {
    let cancel = client.jobs().copying.token();
    let copy_each =
        move || sources.iter().map(|source| copy::copy_into(source, &folder, &cancel)).collect();
    let copies: Vec<Result<PathBuf>> = blocking(copy_each).await;
    client
        .host()
        .history()
        .attribute_created_to_user(copies.iter().flatten().cloned().collect())
        .await;
    copies
        .into_iter()
        .map(|copy| Ok(OsPath(copy?.file_name().unwrap_or_default().into())))
        .collect()
}

fn check_not_cancelled(cancel: &CancellationToken) -> Result<()> {
    if cancel.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
}
