//! Commands that search a project, by path and by contents.

use std::sync::Arc;
use std::time::Duration;

use sightline_files::{FileMatches, FoundPaths, PathIndex, search};
use sightline_model::{Error, ProjectId, ProjectPath, Result};
use sightline_support::{blocking, locked};
use tokio::sync::mpsc;

use crate::app::Core;
use crate::desktop::event::Event;

/// The first match goes out at once, and later ones in batches this far apart.
const BETWEEN_BATCHES: Duration = Duration::from_millis(30);

impl Core {
    /// Reads the project's paths afresh. `find_paths` uses the earlier ones until that is done.
    pub async fn index_paths(&self, project: ProjectId) -> Result<()> {
        let cancel = self.indexing.restart();
        let index = self.in_project(project, move |root| PathIndex::build(root, &cancel)).await?;
        let earlier = locked(&self.index).replace(Arc::new(index));
        tokio::task::spawn_blocking(move || drop(earlier));
        Ok(())
    }

    /// Finds nothing before `index_paths` has finished for this project.
    pub async fn find_paths(&self, project: ProjectId, query: String) -> Result<FoundPaths> {
        let index = locked(&self.index).clone();
        let home = self.config.home.clone();
        self.in_project(project, move |root| {
            let index = index.filter(|index| index.root == root);
            Ok(index.map(|index| index.find(&query, &home)).unwrap_or_default())
        })
        .await
    }

    /// Cancels the search before it. Its results come as events that carry the number `search`.
    pub async fn search_contents(
        &self,
        project: ProjectId,
        search: u32,
        query: String,
        regex: bool,
    ) -> Result<()> {
        let cancel = self.searching.restart();
        let root = self.root(project).await?;
        let (found, mut queue) = mpsc::unbounded_channel();
        let walk = blocking(move || {
            let matcher = search::matcher(&query, regex)?;
            Ok::<_, Error>(search::search(&root, &matcher, &cancel, |file| drop(found.send(file))))
        });
        let mut walk = std::pin::pin!(walk);
        let mut files = Vec::new();
        let mut next_batch = tokio::time::Instant::now();
        let truncated = loop {
            let batch = async {
                tokio::time::sleep_until(next_batch).await;
                queue.recv_many(&mut files, usize::MAX).await
            };
            tokio::select! {
                truncated = &mut walk => break truncated?,
                1.. = batch => self.desktop.show(Event::Matches { search, files: std::mem::take(&mut files) }),
            }
            next_batch = tokio::time::Instant::now() + BETWEEN_BATCHES;
        };
        if queue.recv_many(&mut files, usize::MAX).await > 0 {
            self.desktop.show(Event::Matches { search, files });
        }
        self.desktop.show(Event::Searched { search, truncated });
        Ok(())
    }

    /// Searches these files again, to bring earlier results up to date. It cancels nothing.
    pub async fn search_files(
        &self,
        project: ProjectId,
        query: String,
        regex: bool,
        paths: Vec<ProjectPath>,
    ) -> Result<Vec<FileMatches>> {
        self.in_project(project, move |root| {
            Ok(search::search_files(root, &search::matcher(&query, regex)?, paths))
        })
        .await
    }

    /// Stops both kinds of search.
    pub async fn cancel_search(&self) -> Result<()> {
        self.searching.restart();
        self.indexing.restart();
        Ok(())
    }
}
