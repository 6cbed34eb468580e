//! The `file.*` commands, for a project's files.

use std::io::ErrorKind;
use std::path::Path;

use sightline_files::{DiskFile, Edits, Located, listing, operations, outermost, picker};
use sightline_model::{EntryKind, OsPath, ProjectId, ProjectPath, Result};

use crate::client::Client;
use crate::other_apps;
use crate::workflows::{edits, file_operations};

/// Finds a path in the project.
pub async fn locate(client: &Client, project: ProjectId, path: OsPath) -> Result<Located> {
    client.host().in_project(project, move |root| listing::locate(root, &path.0)).await
}

pub async fn create_entry(
    client: &Client,
    project: ProjectId,
    folder: ProjectPath,
    name: String,
    kind: EntryKind,
) -> Result<ProjectPath> {
    let host = client.host();
    let path = host
        .in_project(project, move |root| operations::create(root, &folder, &name, kind))
        .await?;
    let root = host.project_root(project).await?;
    host.history().attribute_created_to_user(vec![path.join_to(&root)]).await;
    Ok(path)
}

pub async fn rename_entry(
    client: &Client,
    project: ProjectId,
    path: ProjectPath,
    name: String,
) -> Result<ProjectPath> {
    let host = client.host();
    let step =
        host.in_project(project, move |root| operations::plan_rename(root, path, &name)).await?;
    file_operations::apply_move(host, project, step).await
}

pub async fn move_entries(
    client: &Client,
    project: ProjectId,
    paths: Vec<ProjectPath>,
    folder: ProjectPath,
) -> Result<()> {
    file_operations::move_into(client, project, paths, folder).await
}

/// Moves entries to the host's trash. For a link, that is the link and not its target.
pub async fn trash_entries(
    client: &Client,
    project: ProjectId,
    paths: Vec<ProjectPath>,
) -> Result<()> {
    file_operations::trash(client, project, paths).await
}

/// Copies files into the project, and returns the names of the copies.
pub async fn copy_in(
    client: &Client,
    project: ProjectId,
    sources: Vec<OsPath>,
    folder: ProjectPath,
) -> Result<Vec<OsPath>> {
    let folder = client.host().in_project(project, move |root| folder.resolve(root)).await?;
    let sources = sources.into_iter().map(|source| source.0).collect();
    file_operations::copy_into(client, sources, folder).await
}

/// Copies files out of the project, and returns the names of the copies.
pub async fn download(
    client: &Client,
    project: ProjectId,
    paths: Vec<ProjectPath>,
    folder: OsPath,
) -> Result<Vec<OsPath>> {
    let resolve = move |root: &_| {
        let mut sources = Vec::new();
        for path in outermost(paths) {
            // Resolving refuses a link that leads out of the project.
            path.resolve(root)?;
            sources.push(path.resolve_entry(root)?);
        }
        Ok((sources, picker::real_folder(&folder.0)?))
    };
    let (sources, folder) = client.host().in_project(project, resolve).await?;
    file_operations::copy_into(client, sources, folder).await
}

/// Cancels this client's copying. Its moving and trashing stop before the next entry.
pub async fn cancel_copying(client: &Client) -> Result<()> {
    client.jobs().copying.cancel();
    Ok(())
}

pub async fn reveal(client: &Client, project: ProjectId, path: ProjectPath) -> Result<()> {
    let services = client.services();
    client
        .host()
        .in_project(project, move |root| services.reveal_file(&path.resolve_entry(root)?))
        .await
}

pub async fn open_in_default_app(
    client: &Client,
    project: ProjectId,
    path: ProjectPath,
) -> Result<()> {
    let services = client.services();
    let open = move |root: &_| {
        let path = path.resolve(root)?;
        other_apps::check_not_a_program(&path)?;
        services.open_file(&path)
    };
    client.host().in_project(project, open).await
}

pub async fn open_in_editor(
    client: &Client,
    project: ProjectId,
    path: ProjectPath,
    line: Option<u32>,
) -> Result<()> {
    let host = client.host();
    let config = host.config().clone();
    let environment = host.launcher().environment().await;
    let line = line.unwrap_or(1).max(1);
    host.in_project(project, move |root| {
        other_apps::open_in_editor(&config, &environment, &path.resolve(root)?, line)
    })
    .await
}

/// Reads a file, or returns `None` if it still has the version `known`.
pub async fn read_file(
    client: &Client,
    project: ProjectId,
    path: ProjectPath,
    known: Option<String>,
) -> Result<Option<DiskFile>> {
    edits::read_file(client.host(), project, path, known).await
}

/// Saves a file, if it still has the version `replacing`.
pub async fn save_file(
    client: &Client,
    project: ProjectId,
    path: ProjectPath,
    edits: Edits,
    replacing: String,
) -> Result<DiskFile> {
    edits::save_file(client.host(), project, path, edits, replacing).await
}

/// Returns the paths that lead to nothing, so that their chips can be marked.
pub async fn missing_paths(
    client: &Client,
    project: ProjectId,
    paths: Vec<ProjectPath>,
) -> Result<Vec<ProjectPath>> {
    client
        .host()
        .in_project(project, move |root| {
            Ok(paths.into_iter().filter(|path| is_missing(&path.join_to(root))).collect())
        })
        .await
}

/// Whether nothing is at the path. A path that merely can't be read isn't missing.
fn is_missing(path: &Path) -> bool {
    path.metadata()
        .is_err_and(|error| matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory))
}
