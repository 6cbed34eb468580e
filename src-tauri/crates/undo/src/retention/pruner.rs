//! Keeps `undo.db` within its limits of age and size.

use std::sync::{Arc, Mutex};

use rusqlite::Connection;
use sightline_model::Result;
use sightline_support::{blocking, locked};

use crate::clock::LogicalClock;
use crate::evidence::watches::Watches;
use crate::retention::{expiry, garbage};
use crate::storage::blob_store::BlobStore;
use crate::storage::heads::IS_IDLE;
use crate::storage::records;

pub struct Pruner {
    store: Arc<BlobStore>,
    clock: Arc<LogicalClock>,
    watches: Arc<Watches>,
    /// Expiring secrets rewrites records, which must not happen during an undo.
    undo_lock: Arc<Mutex<()>>,
    budget_bytes: u64,
    on_change: Arc<dyn Fn() + Send + Sync>,
}

impl Pruner {
    pub fn new(
        store: &Arc<BlobStore>,
        clock: &Arc<LogicalClock>,
        watches: &Arc<Watches>,
        undo_lock: &Arc<Mutex<()>>,
        budget_bytes: u64,
        on_change: Arc<dyn Fn() + Send + Sync>,
    ) -> Self {
        Self {
            store: store.clone(),
            clock: clock.clone(),
            watches: watches.clone(),
            undo_lock: undo_lock.clone(),
            budget_bytes,
            on_change,
        }
    }

    /// Removes what is too old, and then the oldest records until the history fits its budget.
    /// While a turn runs, removal is left to the next call, unless the history is over its budget
    /// or the copy of a secret file has expired.
    pub async fn prune(self: Arc<Self>) -> Result<()> {
        blocking(move || self.prune_blocking()).await
    }

    fn prune_blocking(&self) -> Result<()> {
        let _span = tracing::info_span!("prune_history").entered();
        if !self.store.exists() {
            return Ok(());
        }
        let undo_guard = locked(&self.undo_lock);
        let oldest_kept_day =
            self.store.transaction(|db| expiry::count_today(db, self.clock.tick()))?;
        let secrets_expired = expiry::expire_secrets(&self.store)?;
        drop(undo_guard);
        if !secrets_expired
            && !self.is_over_budget()?
            && !self.store.transaction(records::roots_of_running_turns)?.is_empty()
        {
            return Ok(());
        }

        let _collection = self.store.lock_for_collection();
        garbage::collect(&self.store, oldest_kept_day)?;
        while self.is_over_budget()?
            && let Some(cutoff_tick) = self.store.transaction(end_of_oldest_quarter)?
        {
            garbage::collect(&self.store, cutoff_tick)?;
        }
        // The snapshots in memory may refer to deleted blobs, and an idle project needs none.
        self.watches.retain(&self.store.transaction(records::roots_of_running_turns)?);
        (self.on_change)();
        self.store.checkpoint()
    }

    fn is_over_budget(&self) -> Result<bool> {
        Ok(self.store.size()? > self.budget_bytes)
    }
}

/// The tick by which a quarter of the removable records and snapshots were last used, or `None` if
/// nothing can be removed.
fn end_of_oldest_quarter(db: &Connection) -> Result<Option<i64>> {
    let sql = format!(
        "SELECT ended FROM records WHERE ended NOT NULL
         UNION ALL SELECT used_at FROM heads WHERE {IS_IDLE} ORDER BY 1"
    );
    let ticks: Vec<i64> =
        db.prepare(&sql)?.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
    Ok(ticks.get(ticks.len() / 4).copied())
}
