//! Commands on projects, and on the warnings about them.

use std::path::{Path, PathBuf};

use rusqlite::Connection;
use serde::Serialize;
use sightline_files::picker;
use sightline_model::{OsPath, Project, ProjectId, Result, Subject, ThreadId, ThreadSummary};
use sightline_store::projects;
use sightline_support::{blocking, locked};
use ts_rs::TS;

use crate::app::Core;
use crate::commands::tabs::chat_of;
use crate::desktop::event::Event;
use crate::warnings::Warning;

const RECENT_PROJECTS: u32 = 8;

#[derive(Debug, Clone, Serialize, TS)]
pub struct Workspace {
    pub tabs: Vec<ThreadSummary>,
    pub selected: Option<ThreadId>,
    /// Changes whenever the user brings a tab to the front. 0 while the front tab never was.
    pub selection: u32,
    /// The selected tab's project, or with no tab the one opened last.
    pub project: Option<Project>,
    /// The latest first.
    pub recent: Vec<Project>,
    pub warnings: Vec<Warning>,
    /// There is a closed tab to reopen.
    pub can_reopen: bool,
    /// A link has brought the front tab there, so nothing may start until the user turns to it.
    pub by_link: bool,
    /// A link wants to open this folder, which isn't a project yet.
    pub linked_folder: Option<OsPath>,
}

impl Core {
    pub async fn workspace(&self) -> Result<Workspace> {
        let warnings = locked(&self.warnings).shown().to_vec();
        let links = self.links.clone();
        let read = move |db: &_| {
            let (tabs, selected) = (
                sightline_store::tabs::all(db)?,
                sightline_store::tabs::last_selected(db, None, |_| true)?,
            );
            let (selection, can_reopen) = (
                sightline_store::tabs::selection(db)?,
                sightline_store::tabs::last_closed(db)?.is_some(),
            );
            let recent = projects::recent(db, RECENT_PROJECTS)?;
            let front = tabs.iter().find(|tab| Some(&tab.id) == selected.as_ref());
            let project = front.map(|tab| &tab.project).or(recent.first()).cloned();
            let links = locked(&links);
            let linked_folder =
                links.waiting.as_ref().and_then(|it| it.project.clone()).map(OsPath);
            let by_link = selection > 0 && selection == links.selection;
            Ok(Workspace {
                tabs,
                selected,
                selection,
                project,
                recent,
                warnings,
                can_reopen,
                by_link,
                linked_folder,
            })
        };
        self.store.run(read).await
    }

    /// Leaves one of the project's chats in front.
    pub async fn open_project(&self, path: OsPath) -> Result<()> {
        let link = locked(&self.links).waiting.take_if(|link| link.project.is_none());
        self.open_folder(path, link.map(|link| link.subject)).await
    }

    /// With a subject, the chat is a new one about that.
    pub(super) async fn open_folder(&self, path: OsPath, subject: Option<Subject>) -> Result<()> {
        let root = blocking(move || picker::project_folder(&path.0)).await?;
        let project = self.store.run(move |db| projects::open(db, root)).await?.id;
        match subject {
            Some(subject) => self.open_about(project, subject).await,
            None => {
                self.rearrange(move |db| sightline_store::tabs::select(db, &chat_of(db, project)?))
                    .await
            }
        }
    }

    /// Points a project at the folder that it has moved to, and reopens the tabs that it lost.
    pub async fn relocate_project(&self, project: ProjectId, path: OsPath) -> Result<()> {
        let root = blocking(move || picker::project_folder(&path.0)).await?;
        let own =
            self.store.run(move |db| sightline_store::threads::of_project(db, project)).await?;
        for thread in &own {
            self.threads.close(thread).await?;
        }
        *locked(&self.watch) = None;
        *locked(&self.index) = None;
        self.rearrange(move |db| {
            projects::relocate(db, project, root)?;
            own.iter().try_for_each(|thread| sightline_store::tabs::refresh(db, thread))
        })
        .await?;
        self.reopen_where(|it| it.missing.as_ref().is_some_and(|it| it.id == project)).await
    }

    pub async fn dismiss_warning(&self, id: u32) -> Result<()> {
        locked(&self.warnings).remove(id);
        self.desktop.show(Event::Workspace);
        Ok(())
    }

    pub async fn reopen_warned(&self, id: u32) -> Result<()> {
        self.reopen_where(|warning| warning.id == id).await
    }

    async fn reopen_where(&self, wanted: impl Fn(&Warning) -> bool) -> Result<()> {
        let warnings = locked(&self.warnings).shown().to_vec();
        for thread in warnings.into_iter().filter(wanted).flat_map(|it| it.threads) {
            self.select_thread(thread.id).await?;
        }
        Ok(())
    }

    pub(super) async fn root(&self, project: ProjectId) -> Result<PathBuf> {
        Ok(self.store.run(move |db| projects::get(db, project)).await?.path.0)
    }

    /// Runs disk work that is given the project's root.
    pub(super) async fn in_project<T: Send + 'static>(
        &self,
        project: ProjectId,
        work: impl FnOnce(&Path) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let root = self.root(project).await?;
        blocking(move || work(&root)).await
    }

    pub(super) async fn rearrange<T: Send + 'static>(
        &self,
        change: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let value = self.store.run(change).await?;
        self.desktop.show(Event::Workspace);
        Ok(value)
    }
}
