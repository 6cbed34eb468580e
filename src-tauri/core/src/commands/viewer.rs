//! The viewer's commands: its tabs, and the files in them.

use crate::files::{DiskFile, Edits, FileTabs, ProjectPath, document, save};
use crate::guard::ProjectFile;
use crate::projects::ProjectId;
use crate::store::file_state;
use crate::{Core, Result, on_disk};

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
        if edits.is_some() {
            let root = self.root(project).await?;
            on_disk(move || save::tidy(&root, &path)).await;
        }
        Ok(edits)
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
}
