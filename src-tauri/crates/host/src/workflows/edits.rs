//! Keeps the viewer's unsaved edits in the database, saves them, and carries them across an undo.

use sightline_files::{DiskFile, Edits, document, save, unsaved};
use sightline_guard::ProjectFile;
use sightline_model::{ProjectId, ProjectPath, Result};
use sightline_protocol::Event;
use sightline_store::file_state;

use crate::host::Host;

/// Reads a file, or returns `None` if it still has the version `known`.
pub async fn read_file(
    host: &Host,
    project: ProjectId,
    path: ProjectPath,
    known: Option<String>,
) -> Result<Option<DiskFile>> {
    host.in_project(project, move |root| document::read(root, &path, known.as_deref())).await
}

/// Stores unsaved edits so that they outlive a crash, or with `None`, drops them.
pub async fn store(
    host: &Host,
    project: ProjectId,
    path: ProjectPath,
    edits: Option<Edits>,
) -> Result<()> {
    host.store().run(move |db| file_state::set_edits(db, project, &path, edits)).await
}

/// Loads a file's unsaved edits, and cleans up after a save of them that was interrupted.
pub async fn load(host: &Host, project: ProjectId, path: ProjectPath) -> Result<Option<Edits>> {
    let file = path.clone();
    let edits = host.store().run(move |db| file_state::edits(db, project, &file)).await?;
    let Some(edits) = edits else { return Ok(None) };
    host.in_project(project, move |root| {
        save::remove_leftovers(root, &path);
        Ok(Some(match document::read(root, &path, None) {
            Ok(Some(file)) => edits.rebased_on(&file),
            _ => edits,
        }))
    })
    .await
}

/// Saves edits over the version `replacing`. They are in the database until they are on disk.
pub async fn save_file(
    host: &Host,
    project: ProjectId,
    path: ProjectPath,
    edits: Edits,
    replacing: String,
) -> Result<DiskFile> {
    // This function ignores the database's errors, so that a full data folder doesn't stop a save.
    let _ = store(host, project, path.clone(), Some(edits.clone())).await;
    let touched = vec![path.join_to(&host.project_root(project).await?)];
    let file = path.clone();
    let write = host.in_project(project, move |root| save::save(root, &file, edits, &replacing));
    let saved = host.history().attribute_to_user(touched, write).await?;
    if path.to_display_string() == ProjectFile::PATH {
        host.threads().reload_rules();
    }
    let _ = store(host, project, path, None).await;
    Ok(saved)
}

/// Runs an undo, a redo or a revert, and makes the same change in the unsaved edits of the files
/// that it writes. Every project is checked, because one may lie inside another.
pub async fn carry_across<T>(host: &Host, undo: impl Future<Output = T>) -> T {
    let mut edited = Vec::new();
    for (project, path) in host.store().run(file_state::edited).await.unwrap_or_default() {
        if let Ok(Some(before)) = read_file(host, project, path.clone(), None).await {
            edited.push((project, path, before));
        }
    }
    let outcome = undo.await;
    for (project, path, before) in edited {
        // Edits that stay behind are in conflict with the disk, so a save still asks first.
        if let Err(error) = rebase_edits(host, project, path, before).await {
            tracing::error!(%error, "unsaved edits could not follow an undo");
        }
    }
    outcome
}

async fn rebase_edits(
    host: &Host,
    project: ProjectId,
    path: ProjectPath,
    before: DiskFile,
) -> Result<()> {
    let known = Some(before.version.clone());
    let Some(after) = read_file(host, project, path.clone(), known).await? else { return Ok(()) };
    let rebase = move |db: &_| {
        let edits = file_state::edits(db, project, &path)?;
        let rebased = edits.map(|edits| unsaved::after_undo(edits, &before, &after));
        file_state::set_edits(db, project, &path, rebased)
    };
    host.store().run(rebase).await?;
    host.clients().broadcast(&Event::Files { project, relist: Vec::new() });
    Ok(())
}
