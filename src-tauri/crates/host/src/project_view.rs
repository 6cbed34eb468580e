//! What one client holds open of the project on its screen: a folder watch and an index of paths.

use std::path::Path;
use std::sync::{Arc, Mutex};

use sightline_files::{FolderWatcher, PathIndex, WatcherFactory};
use sightline_model::{ProjectPath, Result};
use sightline_support::locked;

#[derive(Default)]
pub(crate) struct ProjectView {
    watch: Mutex<Option<FolderWatcher>>,
    index: Mutex<Option<Arc<PathIndex>>>,
}

impl ProjectView {
    /// Watches exactly these folders, in place of whatever was watched in any project. This blocks.
    pub fn watch(
        &self,
        root: &Path,
        folders: Vec<ProjectPath>,
        new_watcher: WatcherFactory,
        on_change: impl Fn(Vec<ProjectPath>) + Send + 'static,
    ) -> Result<()> {
        let mut slot = locked(&self.watch);
        let watch = match slot.take().filter(|watch| watch.root == root) {
            Some(watch) => watch,
            None => FolderWatcher::new(root, new_watcher, on_change)?,
        };
        slot.insert(watch).set_shown(folders)
    }

    pub fn index(&self) -> Option<Arc<PathIndex>> {
        locked(&self.index).clone()
    }

    /// Stores a new index, and returns the previous one.
    pub fn replace_index(&self, index: PathIndex) -> Option<Arc<PathIndex>> {
        locked(&self.index).replace(Arc::new(index))
    }

    /// Lets go of the project at `root`, whose folder is about to be removed or has moved.
    pub fn release(&self, root: &Path) {
        let _watch = locked(&self.watch).take_if(|watch| watch.root == root);
        let _index = locked(&self.index).take_if(|index| index.root == root);
    }
}
