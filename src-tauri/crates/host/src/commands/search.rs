//! The `search.*` commands, for searching a project by path and by contents.

use std::path::Path;

use sightline_files::{FileMatches, FoundPaths, PathIndex, search};
use sightline_model::{ProjectId, ProjectPath, Result};

use crate::client::Client;
use crate::workflows;

/// Builds a new index of the project's paths. `search.paths` uses the old one until that is done.
pub async fn index_paths(client: &Client, project: ProjectId) -> Result<()> {
    let cancel = client.jobs().indexing.restart();
    let index =
        client.host().in_project(project, move |root| PathIndex::build(root, &cancel)).await?;
    let previous = client.handle().project_view().replace_index(index);
    // Freeing a large index takes time, which the reply needn't wait for.
    tokio::task::spawn_blocking(move || drop(previous));
    Ok(())
}

/// Searches this client's index, which is empty until `search.index` has finished for the project.
pub async fn find_paths(client: &Client, project: ProjectId, query: String) -> Result<FoundPaths> {
    let index = client.handle().project_view().index();
    let home = client.host().config().home.clone();
    let find = move |root: &Path| {
        let index = index.filter(|index| index.root == root);
        Ok(index.map(|index| index.find(&query, &home)).unwrap_or_default())
    };
    client.host().in_project(project, find).await
}

/// Searches file contents, in place of this client's previous search. The results come as events.
pub async fn search_contents(
    client: &Client,
    project: ProjectId,
    search: u32,
    query: String,
    regex: bool,
) -> Result<()> {
    workflows::search::run(client, project, search, query, regex).await
}

/// Searches these files again, to bring earlier results up to date. This cancels nothing.
pub async fn search_files(
    client: &Client,
    project: ProjectId,
    query: String,
    regex: bool,
    paths: Vec<ProjectPath>,
) -> Result<Vec<FileMatches>> {
    client
        .host()
        .in_project(project, move |root| {
            Ok(search::search_files(root, &search::matcher(&query, regex)?, paths))
        })
        .await
}

/// Cancels this client's search and its indexing.
pub async fn cancel_search(client: &Client) -> Result<()> {
    client.jobs().searching.cancel();
    client.jobs().indexing.cancel();
    Ok(())
}
