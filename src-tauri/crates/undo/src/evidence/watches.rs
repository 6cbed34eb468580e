//! The watches of all projects, by their root folders.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use sightline_model::Result;
use sightline_support::locked;

use crate::clock::LogicalClock;
use crate::disk::project_paths_of;
use crate::evidence::project_watch::ProjectWatch;
use crate::log::log_if_failed;
use crate::snapshots::coverage::{ProjectCoverage, SnapshotStatus};
use crate::snapshots::scan::Scanner;
use crate::storage::blob_store::BlobStore;
use crate::storage::records;

pub struct Watches {
    store: Arc<BlobStore>,
    clock: Arc<LogicalClock>,
    scanner: Arc<Scanner>,
    by_root: Mutex<HashMap<PathBuf, Arc<ProjectWatch>>>,
}

impl Watches {
    pub fn new(store: &Arc<BlobStore>, clock: &Arc<LogicalClock>, scanner: Scanner) -> Self {
        Self {
            store: store.clone(),
            clock: clock.clone(),
            scanner: Arc::new(scanner),
            by_root: Mutex::default(),
        }
    }

    /// The watch of a project, which is made if there is none. Don't keep it for later, because
    /// pruning replaces it.
    pub fn get(&self, root: &Path) -> Arc<ProjectWatch> {
        let create = || Arc::new(ProjectWatch::new(root, &self.store, &self.clock, &self.scanner));
        locked(&self.by_root).entry(root.to_owned()).or_insert_with(create).clone()
    }

    pub fn remove(&self, root: &Path) {
        locked(&self.by_root).remove(root);
    }

    /// Removes the watches of all projects but `roots`.
    pub fn retain(&self, roots: &BTreeSet<PathBuf>) {
        locked(&self.by_root).retain(|root, _| roots.contains(root));
    }

    /// Takes a snapshot in the background, unless the project has a watch already.
    pub fn start_first_snapshot(self: &Arc<Self>, root: &Path) {
        if self.existing(root).is_some() {
            return;
        }
        // Making the watch here keeps the next call from starting a second snapshot.
        self.get(root);
        let watches = self.clone();
        let store = self.store.clone();
        let root = root.to_owned();
        tokio::spawn(async move {
            let taken = store.run_blocking(move || watches.snapshot(&root)).await;
            log_if_failed(&taken, "a project's first snapshot was not taken");
        });
    }

    /// Takes a snapshot, which notes every change for the turns that run. This blocks.
    pub fn snapshot(&self, root: &Path) -> Result<()> {
        self.get(root).with_new_snapshot(|_| Ok(()))
    }

    /// Copies what is at `paths` and notes its changes, for each turn that runs there. This blocks.
    pub fn observe(&self, paths: &[PathBuf]) -> Result<()> {
        for root in self.store.transaction(records::roots_of_running_turns)? {
            if let Err(error) = self.observe_in(&root, paths) {
                self.get(&root).mark_failed();
                return Err(error);
            }
        }
        Ok(())
    }

    pub fn status(&self, root: &Path) -> SnapshotStatus {
        self.existing(root).map(|watch| watch.status()).unwrap_or_default()
    }

    pub fn coverage(&self, root: &Path) -> ProjectCoverage {
        ProjectCoverage::new(root, self.scanner.environment().clone(), self.status(root))
    }

    /// The user's home folder.
    pub fn home(&self) -> &Path {
        self.scanner.environment().home()
    }

    pub fn note_terminal_enter(&self, root: &Path) {
        if let Some(watch) = self.existing(root) {
            watch.note_terminal_enter();
        }
    }

    fn existing(&self, root: &Path) -> Option<Arc<ProjectWatch>> {
        locked(&self.by_root).get(root).cloned()
    }

    fn observe_in(&self, root: &Path, paths: &[PathBuf]) -> Result<()> {
        let paths = paths.iter().flat_map(|path| project_paths_of(root, path)).collect();
        let needs_snapshot = self.get(root).observe(paths)?;
        if needs_snapshot { self.snapshot(root) } else { Ok(()) }
    }
}
