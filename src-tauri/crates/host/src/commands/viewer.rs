//! The viewer's commands: its tabs, and the files in them.

use sightline_files::{DiskFile, Edits, FileTabs, document, save, unsaved};
use sightline_guard::ProjectFile;
use sightline_model::{ProjectId, ProjectPath, Result};
use sightline_store::file_state;
use sightline_support::blocking;

use crate::app::Core;
use crate::desktop::event::Event;

impl Core {
    pub async fn file_tabs(&self, project: ProjectId) -> Result<FileTabs> {
        self.store.run(move |db| file_state::tabs(db, project)).await
    }

    pub async fn open_file(
        &self,
        project: ProjectId,
        path: ProjectPath,
        keep: bool,
    ) -> Result<FileTabs> {
        self.store
            .run(move |db| {
                file_state::open(db, project, &path, keep).and(file_state::tabs(db, project))
            })
            .await
    }

    pub async fn close_file(&self, project: ProjectId, path: ProjectPath) -> Result<FileTabs> {
        self.store
            .run(move |db| file_state::close(db, project, &path).and(file_state::tabs(db, project)))
            .await
    }

    /// `None` when the file is still the version `known`.
    pub async fn read_file(
        &self,
        project: ProjectId,
        path: ProjectPath,
        known: Option<String>,
    ) -> Result<Option<DiskFile>> {
        self.in_project(project, move |root| document::read(root, &path, known.as_deref())).await
    }

    /// The edits are in the database until they are on disk.
    pub async fn save_file(
        &self,
        project: ProjectId,
        path: ProjectPath,
        edits: Edits,
        replacing: String,
    ) -> Result<DiskFile> {
        // A full data folder must not stand in the way of saving.
        let _ = self.keep_edits(project, path.clone(), Some(edits.clone())).await;
        let (file, place) = (path.clone(), path.unresolved(&self.root(project).await?));
        let save = self.in_project(project, move |root| save::save(root, &file, edits, &replacing));
        let saved = self.as_user(vec![place], save).await?;
        if path.readable() == ProjectFile::PATH {
            self.threads.reconsider();
        }
        let _ = self.keep_edits(project, path, None).await;
        Ok(saved)
    }

    pub async fn kept_edits(&self, project: ProjectId, path: ProjectPath) -> Result<Option<Edits>> {
        let file = path.clone();
        let edits = self.store.run(move |db| file_state::edits(db, project, &file)).await?;
        let Some(edits) = edits else { return Ok(None) };
        let root = self.root(project).await?;
        Ok(Some(
            blocking(move || {
                save::tidy(&root, &path);
                match document::read(&root, &path, None) {
                    Ok(Some(file)) => edits.on(&file),
                    _ => edits,
                }
            })
            .await,
        ))
    }

    /// Stores unsaved edits so that they outlive a crash, or with `None` drops them.
    pub async fn keep_edits(
        &self,
        project: ProjectId,
        path: ProjectPath,
        edits: Option<Edits>,
    ) -> Result<()> {
        self.store.run(move |db| file_state::set_edits(db, project, &path, edits)).await
    }

    /// Runs an undo, a redo or a revert, and makes the same change in the unsaved edits of the
    /// files that it writes. Every project is looked at, because one may lie inside another.
    pub(super) async fn carrying_edits<T>(&self, undo: impl Future<Output = T>) -> T {
        let mut edited = Vec::new();
        for (project, path) in self.store.run(file_state::edited).await.unwrap_or_default() {
            if let Ok(Some(before)) = self.read_file(project, path.clone(), None).await {
                edited.push((project, path, before));
            }
        }
        let done = undo.await;
        for (project, path, before) in edited {
            // Edits that stay behind are in conflict with the disk, so a save still asks first.
            if let Err(error) = self.carry_edits(project, path, before).await {
                tracing::error!(%error, "unsaved edits could not follow an undo");
            }
        }
        done
    }

    async fn carry_edits(
        &self,
        project: ProjectId,
        path: ProjectPath,
        before: DiskFile,
    ) -> Result<()> {
        let known = Some(before.version.clone());
        let Some(after) = self.read_file(project, path.clone(), known).await? else {
            return Ok(());
        };
        let carry = move |db: &_| {
            let edits = file_state::edits(db, project, &path)?;
            let carried = edits.map(|edits| unsaved::after_undo(edits, &before, &after));
            file_state::set_edits(db, project, &path, carried)
        };
        self.store.run(carry).await?;
        self.desktop.show(Event::Files { project, relist: Vec::new() });
        Ok(())
    }
}
