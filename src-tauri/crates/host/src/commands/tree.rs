//! Commands that the file tree is drawn from.

use sightline_files::{Listing, Located, Watch, listing};
use sightline_git::GitStatus;
use sightline_model::{Error, OsPath, ProjectId, ProjectPath, Result};
use sightline_store::file_state;
use sightline_support::locked;

use crate::app::Core;
use crate::desktop::event::Event;

impl Core {
    pub async fn list_folder(&self, project: ProjectId, folder: ProjectPath) -> Result<Listing> {
        self.in_project(project, move |root| listing::list(root, &folder)).await
    }

    pub async fn expanded_folders(&self, project: ProjectId) -> Result<Vec<ProjectPath>> {
        self.store.run(move |db| file_state::expanded(db, project)).await
    }

    pub async fn set_expanded(
        &self,
        project: ProjectId,
        folder: ProjectPath,
        expanded: bool,
    ) -> Result<()> {
        self.store.run(move |db| file_state::set_expanded(db, project, &folder, expanded)).await
    }

    /// Replaces whatever was watched, in any project. A file among `folders` stands for its own.
    pub async fn watch_folders(&self, project: ProjectId, folders: Vec<ProjectPath>) -> Result<()> {
        let (slot, desktop, new_watcher) =
            (self.watch.clone(), self.desktop.clone(), self.config.new_watcher);
        self.in_project(project, move |root| {
            let mut slot = locked(&slot);
            let report = move |relist| desktop.show(Event::Files { project, relist });
            let known = slot.take().filter(|watch| watch.root == root);
            slot.insert(known.map_or_else(|| Watch::new(root, new_watcher, report), Ok)?)
                .set(folders)
        })
        .await
    }

    /// `None` outside a repository, and without git.
    pub async fn git_status(&self, project: ProjectId) -> Result<Option<GitStatus>> {
        match self.git(project).await {
            Err(Error::NoRepository { .. } | Error::GitMissing) => Ok(None),
            found => Ok(sightline_git::status(&found?).await),
        }
    }

    pub async fn locate(&self, project: ProjectId, path: OsPath) -> Result<Located> {
        self.in_project(project, move |root| listing::locate(root, &path.0)).await
    }
}
