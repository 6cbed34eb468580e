//! Removes deleted threads and projects from `undo.db`.

use std::path::Path;
use std::sync::{Arc, Mutex};

use rusqlite::Connection;
use sightline_model::{Result, ThreadId};
use sightline_store::{deleted, to_json};
use sightline_support::locked;

use crate::clock::LogicalClock;
use crate::evidence::watches::Watches;
use crate::retention::garbage;
use crate::storage::blob_store::BlobStore;
use crate::storage::heads::IS_IDLE;
use crate::storage::{evidence, records};

pub struct Purger {
    store: Arc<BlobStore>,
    clock: Arc<LogicalClock>,
    watches: Arc<Watches>,
    on_change: Arc<dyn Fn() + Send + Sync>,
    /// The tick at which a thread was last deleted while another thread's turn ran in its folder.
    /// That turn needs to know what the deleted thread did there, so a second purge follows.
    deferred_since: Mutex<Option<i64>>,
}

impl Purger {
    pub fn new(
        store: &Arc<BlobStore>,
        clock: &Arc<LogicalClock>,
        watches: &Arc<Watches>,
        on_change: Arc<dyn Fn() + Send + Sync>,
    ) -> Self {
        Self {
            store: store.clone(),
            clock: clock.clone(),
            watches: watches.clone(),
            on_change,
            deferred_since: Mutex::default(),
        }
    }

    /// Removes the records and the latest snapshot of a project folder that is gone for good.
    pub fn forget_project(&self, root: &Path) -> Result<()> {
        self.watches.remove(root);
        self.store.transaction(|db| {
            db.execute("DELETE FROM records WHERE root = ?1", [records::root_key(root)])?;
            db.execute("DELETE FROM heads WHERE root = ?1", [records::root_key(root)])?;
            Ok(())
        })
    }

    /// Removes the threads' records, and every blob that only they needed. This waits until nothing
    /// else uses the store, so it must not be called through `BlobStore::run_blocking`.
    pub fn forget_threads(&self, threads: &[ThreadId]) -> Result<()> {
        let _span = tracing::info_span!("purge_history", threads = threads.len()).entered();
        if !self.store.exists() {
            return Ok(());
        }
        let _collection = self.store.lock_for_collection();
        let purged = self.purge(threads);
        (self.on_change)();
        purged.map_err(|error| self.store.note_damage(error))
    }

    /// Runs the purge that was deferred, once every turn that ran at that time has ended. Like
    /// `forget_threads`, this must not be called through `BlobStore::run_blocking`.
    pub fn run_deferred_purge(&self) -> Result<()> {
        let Some(since) = *locked(&self.deferred_since) else { return Ok(()) };
        let open = self.store.transaction(records::open_records)?;
        if open.iter().all(|record| record.id.0 > since) {
            self.forget_threads(&[])?;
            // Another thread can have been deleted meanwhile, and then a purge is still due.
            let mut deferred_since = locked(&self.deferred_since);
            if *deferred_since == Some(since) {
                *deferred_since = None;
            }
        }
        Ok(())
    }

    fn purge(&self, threads: &[ThreadId]) -> Result<()> {
        self.store.transaction(|db| self.delete_records(db, threads))?;
        let running = self.store.transaction(records::roots_of_running_turns)?;
        self.store.transaction(|db| evidence::delete_outside(db, &running))?;
        // The snapshots in memory refer to blobs that are about to be deleted.
        self.watches.retain(&running);
        garbage::collect(&self.store, i64::MIN)?;
        self.store.without_transaction(deleted::compact)
    }

    fn delete_records(&self, db: &Connection, threads: &[ThreadId]) -> Result<()> {
        let thread_ids = to_json(&threads)?;
        let from_threads = "FROM records WHERE thread IN (SELECT value FROM json_each(?1))";
        // A folder's latest snapshot may hold what the threads wrote, even if the disk doesn't.
        let delete_heads = format!(
            "DELETE FROM heads WHERE root IN (SELECT root {from_threads} AND standing + undone > 0)
             AND {IS_IDLE}"
        );
        db.execute(&delete_heads, [&thread_ids])?;
        let in_busy_folder = format!(
            "SELECT 1 {from_threads} AND root IN (SELECT root FROM records WHERE ended IS NULL)"
        );
        if db.prepare(&in_busy_folder)?.exists([&thread_ids])? {
            *locked(&self.deferred_since) = Some(self.clock.tick());
        }
        db.execute(&format!("DELETE {from_threads}"), [&thread_ids])?;
        Ok(())
    }
}
