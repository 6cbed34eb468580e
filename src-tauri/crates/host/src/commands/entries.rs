//! Commands on a project's files and folders.

use std::path::PathBuf;

use sightline_files::{Move, copy, operations, outermost, picker};
use sightline_model::{EntryKind, Error, OsPath, ProjectId, ProjectPath, Result};
use sightline_store::file_state;
use sightline_support::blocking;
use tokio_util::sync::CancellationToken;

use crate::app::Core;
use crate::desktop::FileAction;
use crate::other_apps;

impl Core {
    pub async fn create_entry(
        &self,
        project: ProjectId,
        folder: ProjectPath,
        name: String,
        kind: EntryKind,
    ) -> Result<ProjectPath> {
        let create = move |root: &_| operations::create(root, &folder, &name, kind);
        let path = self.in_project(project, create).await?;
        self.history.made_by_user(vec![path.unresolved(&self.root(project).await?)]).await;
        Ok(path)
    }

    pub async fn rename_entry(
        &self,
        project: ProjectId,
        path: ProjectPath,
        name: String,
    ) -> Result<ProjectPath> {
        let plan = self.in_project(project, move |root| operations::plan_rename(root, path, &name));
        self.make_move(project, plan.await?).await
    }

    pub async fn move_entries(
        &self,
        project: ProjectId,
        paths: Vec<ProjectPath>,
        folder: ProjectPath,
    ) -> Result<()> {
        let cancel = self.copying.join();
        for step in self
            .in_project(project, move |root| operations::plan_moves(root, paths, &folder))
            .await?
        {
            go_on(&cancel)?;
            self.make_move(project, step).await?;
        }
        Ok(())
    }

    async fn make_move(&self, project: ProjectId, step: Move) -> Result<ProjectPath> {
        let root = self.root(project).await?;
        let places = vec![step.from.unresolved(&root), step.to.unresolved(&root)];
        let Move { from, to, .. } =
            self.as_user(places, blocking(move || step.make().map(|()| step))).await?;
        self.store.run(move |db| file_state::relocate(db, project, &from, &to).map(|()| to)).await
    }

    /// A link goes itself, and what it leads to stays.
    pub async fn trash_entries(&self, project: ProjectId, paths: Vec<ProjectPath>) -> Result<()> {
        let cancel = self.copying.join();
        for path in outermost(paths) {
            go_on(&cancel)?;
            let (desktop, entry) = (self.desktop.clone(), path.clone());
            let trash = move |root: &_| desktop.act_on_file(FileAction::Trash, &entry.entry(root)?);
            let place = path.unresolved(&self.root(project).await?);
            self.as_user(vec![place], self.in_project(project, trash)).await?;
            self.store.run(move |db| file_state::forget(db, project, &path)).await?;
        }
        Ok(())
    }

    /// Gives the names that the copies got.
    pub async fn copy_in(
        &self,
        project: ProjectId,
        sources: Vec<OsPath>,
        folder: ProjectPath,
    ) -> Result<Vec<OsPath>> {
        let folder = self.in_project(project, move |root| folder.resolve(root)).await?;
        self.copy(sources.into_iter().map(|source| source.0).collect(), folder).await
    }

    /// Gives the names that the copies got.
    pub async fn download(
        &self,
        project: ProjectId,
        paths: Vec<ProjectPath>,
        folder: OsPath,
    ) -> Result<Vec<OsPath>> {
        let inside = move |root: &_| {
            let sources =
                outermost(paths).into_iter().map(|path| path.resolve(root).and(path.entry(root)));
            Ok((sources.collect::<Result<_>>()?, picker::real_folder(&folder.0)?))
        };
        let (sources, folder) = self.in_project(project, inside).await?;
        self.copy(sources, folder).await
    }

    async fn copy(&self, sources: Vec<PathBuf>, folder: PathBuf) -> Result<Vec<OsPath>> {
        let cancel = self.copying.join();
        let name = |copy: PathBuf| OsPath(copy.file_name().unwrap_or_default().into());
        // One that fails doesn't keep the others from being copied.
        let copy_each =
            move || sources.iter().map(|it| copy::copy_into(it, &folder, &cancel)).collect();
        let copies: Vec<_> = blocking(copy_each).await;
        self.history.made_by_user(copies.iter().flatten().cloned().collect()).await;
        copies.into_iter().map(|copy| copy.map(name)).collect()
    }

    /// Also stops moving and deleting, before the next entry.
    pub async fn cancel_copying(&self) -> Result<()> {
        self.copying.restart();
        Ok(())
    }

    pub async fn reveal(&self, project: ProjectId, path: ProjectPath) -> Result<()> {
        let desktop = self.desktop.clone();
        self.in_project(project, move |root| {
            desktop.act_on_file(FileAction::Reveal, &path.entry(root)?)
        })
        .await
    }

    pub async fn open_in_default_app(&self, project: ProjectId, path: ProjectPath) -> Result<()> {
        let desktop = self.desktop.clone();
        self.in_project(project, move |root| {
            let path = path.resolve(root)?;
            other_apps::check_not_a_program(&path)?;
            desktop.act_on_file(FileAction::Open, &path)
        })
        .await
    }

    pub async fn open_in_editor(
        &self,
        project: ProjectId,
        path: ProjectPath,
        line: Option<u32>,
    ) -> Result<()> {
        let (config, environment) = (self.config.clone(), self.launcher.environment().await);
        let line = line.unwrap_or(1).max(1);
        self.in_project(project, move |root| {
            other_apps::open_in_editor(&config, &environment, &path.resolve(root)?, line)
        })
        .await
    }
}

fn go_on(cancel: &CancellationToken) -> Result<()> {
    if cancel.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
}
