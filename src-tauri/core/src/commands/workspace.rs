//! Commands on projects and tabs.

use std::path::{Path, PathBuf};

use rusqlite::Connection;
use serde::Serialize;
use ts_rs::TS;

use crate::desktop::Event;
use crate::files::{OsPath, picker};
use crate::projects::{Project, ProjectId};
use crate::store::{projects, tabs, threads};
use crate::threads::{ThreadId, ThreadSummary};
use crate::{Core, Result, on_disk};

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
}

impl Core {
    pub async fn workspace(&self) -> Result<Workspace> {
        let read = |db: &_| {
            let (tabs, selected) = (tabs::all(db)?, tabs::last_selected(db, None)?);
            let recent = projects::recent(db, RECENT_PROJECTS)?;
            let front = tabs.iter().find(|tab| Some(&tab.id) == selected.as_ref());
            let project = front.map(|tab| &tab.project).or(recent.first()).cloned();
            Ok(Workspace { tabs, selected, selection: tabs::selection(db)?, project, recent })
        };
        self.store.run(read).await
    }

    /// Leaves one of the project's chats in front.
    pub async fn open_project(&self, path: OsPath) -> Result<()> {
        let root = on_disk(move || picker::real_folder(&path.0)).await?;
        self.rearrange(move |db| tabs::select(db, &chat_of(db, projects::open(db, root)?.id)?))
            .await
    }

    pub async fn project_threads(&self, project: ProjectId) -> Result<Vec<ThreadSummary>> {
        self.store.run(move |db| threads::of_project(db, project)).await
    }

    pub async fn new_chat(&self, project: ProjectId, agent: Option<String>) -> Result<ThreadId> {
        self.rearrange(move |db| {
            let thread = threads::create(db, project, agent)?;
            tabs::select(db, &thread)?;
            Ok(thread)
        })
        .await
    }

    pub async fn select_thread(&self, thread: ThreadId) -> Result<()> {
        self.rearrange(move |db| tabs::select(db, &thread)).await
    }

    /// The thread stays, unless there is nothing in it.
    pub async fn close_tab(&self, thread: ThreadId) -> Result<()> {
        self.threads.close(&thread).await?;
        self.rearrange(move |db| {
            // Closing the last tab then leaves its project on the screen.
            if let Ok(record) = threads::load(db, &thread) {
                projects::open(db, record.project.path.0)?;
            }
            tabs::close(db, &thread)?;
            threads::delete_if_blank(db, &thread)
        })
        .await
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
        on_disk(move || work(&root)).await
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

/// The project's last selected chat, or if it has none open a new one, which isn't selected.
pub(super) fn chat_of(db: &Connection, project: ProjectId) -> Result<ThreadId> {
    if let Some(thread) = tabs::last_selected(db, Some(project))? {
        return Ok(thread);
    }
    let thread = threads::create(db, project, None)?;
    tabs::add_behind(db, &thread)?;
    Ok(thread)
}
