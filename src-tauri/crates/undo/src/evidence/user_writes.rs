//! Notes what the user writes through Sightline, so that no running turn takes it for its own.

use std::path::PathBuf;
use std::sync::Arc;

use sightline_model::{OsPath, Result};

use crate::clock::LogicalClock;
use crate::evidence::open_actions::{ActionKey, OpenActions};
use crate::evidence::watches::Watches;
use crate::log::log_if_failed;
use crate::storage::blob_store::BlobStore;
use crate::storage::format::WriteActionKind;

/// The log message for any error in this file, after which nothing explains the user's change.
const NOT_ATTRIBUTED: &str = "a change was not attributed";

pub struct UserWrites {
    store: Arc<BlobStore>,
    clock: Arc<LogicalClock>,
    watches: Arc<Watches>,
    actions: Arc<OpenActions>,
}

/// Discards an action when dropped, so that it ends even if the caller stops waiting.
struct ActionGuard<'a> {
    actions: &'a OpenActions,
    key: ActionKey,
}

impl UserWrites {
    pub fn new(
        store: &Arc<BlobStore>,
        clock: &Arc<LogicalClock>,
        watches: &Arc<Watches>,
        actions: &Arc<OpenActions>,
    ) -> Self {
        Self {
            store: store.clone(),
            clock: clock.clone(),
            watches: watches.clone(),
            actions: actions.clone(),
        }
    }

    /// Runs `work`, and attributes to the user what changes at `paths` meanwhile.
    pub async fn attribute<T>(
        self: &Arc<Self>,
        paths: Vec<PathBuf>,
        work: impl Future<Output = T>,
    ) -> T {
        let observed = paths.clone();
        self.gather(move |writes| writes.watches.observe(&observed)).await;
        let guard = ActionGuard { actions: &self.actions, key: self.open(&paths) };
        let output = work.await;
        let key = guard.key;
        self.gather(move |writes| writes.close(key, &paths)).await;
        output
    }

    /// Attributes to the user the files and folders that have just been created at `paths`.
    pub async fn attribute_created(self: &Arc<Self>, paths: Vec<PathBuf>) {
        let guard = ActionGuard { actions: &self.actions, key: self.open(&paths) };
        let key = guard.key;
        self.gather(move |writes| writes.close(key, &paths)).await;
    }

    /// Runs `work` and attributes its changes to the user, for a caller that is already inside
    /// `BlobStore::run_blocking`.
    pub fn attribute_blocking<T>(&self, paths: &[PathBuf], work: impl FnOnce() -> T) -> T {
        log_if_failed(&self.watches.observe(paths), NOT_ATTRIBUTED);
        let key = self.open(paths);
        let output = work();
        log_if_failed(&self.close(key, paths), NOT_ATTRIBUTED);
        output
    }

    fn open(&self, paths: &[PathBuf]) -> ActionKey {
        let paths = paths.iter().cloned().map(OsPath).collect();
        self.actions.open(self.clock.tick(), WriteActionKind::User { paths })
    }

    fn close(&self, key: ActionKey, paths: &[PathBuf]) -> Result<()> {
        self.actions.end(key);
        let observed = self.watches.observe(paths);
        let persisted = self.actions.persist(key);
        observed.and(persisted)
    }

    /// Runs `work` off the async workers, unless there is no history yet and so no running turn.
    async fn gather(self: &Arc<Self>, work: impl FnOnce(&Self) -> Result<()> + Send + 'static) {
        if self.store.exists() {
            let writes = self.clone();
            log_if_failed(&self.store.run_blocking(move || work(&writes)).await, NOT_ATTRIBUTED);
        }
    }
}

impl Drop for ActionGuard<'_> {
    fn drop(&mut self) {
        self.actions.discard(self.key);
    }
}
